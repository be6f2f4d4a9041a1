#include "bridge/whatsapp/channel.hpp"

#include "bridge/whatsapp/graph.hpp"
#include "bridge/whatsapp/webhook.hpp"

namespace countersign::whatsapp {
namespace {

constexpr setting rows[] = {
    {"phone_number_id", &forms::digits, "", presence::required},
    {"business_account_id", &forms::digits},
    {"app_secret", &forms::text, "", presence::required, secrecy::secret},
    {"verify_token", &forms::text, "", presence::required, secrecy::secret},
    {"access_token", &forms::token, "", presence::required, secrecy::secret},
    {"api_url", &forms::url, "https://graph.facebook.com"},
    {"api_version", &forms::token, "v26.0"},
    {"messages_per_second", &forms::count, "80"},
    {"messaging_account_id", &forms::digits},
};

class account : public channel {
public:
    account(const section& own, const settings& all)
        : name_(own.name),
          verify_token_(own.text("verify_token")),
          graph_(own),
          signer_(own.text("app_secret")) {
        // An app has one callback URL for all its numbers, and its secret vouches for each of them.
        for (const auto& other : all.channels) {
            if (other.type != own.type || other.text("app_secret") != own.text("app_secret")) {
                continue;
            }
            if (!channel_by_number_.emplace(other.text("phone_number_id"), other.name).second) {
                other.refuse("phone_number_id", "is already another channel's");
            }
            channels_by_account_.emplace(other.text("business_account_id"), other.name);
        }
    }

    result<std::string> handshake(const http::request& asked) const override {
        if (asked.parameter("hub.mode") != "subscribe" ||
            !equal_in_constant_time(asked.parameter("hub.verify_token"), verify_token_)) {
            return problem{refusal::forbidden,
                           "The verify token does not match `verify_token` in the settings."};
        }
        return std::string(asked.parameter("hub.challenge"));
    }

    result<std::string> authenticate(http::request& posted) const override {
        if (!equal_in_constant_time(posted.headers.get("X-Hub-Signature-256"),
                                    "sha256=" + to_hex(signer_(posted.body)))) {
            return problem{
                refusal::unauthenticated,
                "X-Hub-Signature-256 is missing or does not match. Check `app_secret` in the settings."};
        }
        return std::move(posted.body);
    }

    std::string acknowledgement() const override { return {}; }

    inbound_batch split(const std::string& stored, instant received_at) const override {
        return split_webhook(stored, {name_, channel_by_number_, channels_by_account_, received_at});
    }

    task<send_outcome> send(const approved_message& approved, const std::string& file,
                            http::client& client) override {
        return graph_.send(approved, file, client);
    }

    task<download> fetch_media(std::string platform_id, std::filesystem::path save_to,
                               http::client& client) override {
        return graph_.fetch_media(std::move(platform_id), std::move(save_to), client);
    }

    task<result<std::vector<message_template>>> list_templates(http::client& client) override {
        return graph_.list_templates(client);
    }

    task<std::string> check_access(http::client& client) override { return graph_.check_access(client); }

private:
    std::string name_;
    std::string verify_token_;
    graph_api graph_;
    hmac_sha256 signer_;
    std::map<std::string, std::string> channel_by_number_;
    std::multimap<std::string, std::string> channels_by_account_;
};

}  // namespace

const channel_kind& kind() {
    static const channel_kind whatsapp{
        rows, "whatsapp",
        [](const section& own) {
            return channel_rules{.type = own.type,
                                 .reply_window = std::chrono::hours(24),
                                 .max_characters = 4096,
                                 .max_caption_characters = 1024,
                                 .max_picture_bytes = 5 << 20,
                                 .takes_documents = true,
                                 .sends_per_second = own.number("messages_per_second"),
                                 .recipient_interval = std::chrono::seconds(6),
                                 .recipient_burst = 45,
                                 .free_replies_per_month = 1000};
        },
        [](const section& own, const settings& all) -> std::unique_ptr<channel> {
            return std::make_unique<account>(own, all);
        }};
    return whatsapp;
}

}  // namespace countersign::whatsapp
