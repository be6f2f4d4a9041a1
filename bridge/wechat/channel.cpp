#include "bridge/wechat/channel.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "bridge/wechat/api.hpp"
#include "bridge/wechat/callback.hpp"
#include "bridge/wechat/cipher.hpp"
#include "bridge/wechat/fields.hpp"

namespace countersign::wechat {
namespace {

const value_form aes_key_form{"the EncodingAESKey: 43 letters and digits", [](std::string_view value) {
                                  return RE2::FullMatch(value, "[A-Za-z0-9+/]{43}");
                              }};

const value_form mode_form{"safe, compatible or plaintext", [](std::string_view value) {
                               return RE2::FullMatch(value, "safe|compatible|plaintext");
                           }};

constexpr setting rows[] = {
    {"mode", &mode_form, "safe"},
    {"app_id", &forms::token, "", presence::required},
    {"app_secret", &forms::token, "", presence::required, secrecy::secret},
    {"token", &forms::token, "", presence::required, secrecy::secret},
    {"aes_key", &aes_key_form, "", presence::optional, secrecy::secret},
    {"previous_aes_key", &aes_key_form, "", presence::optional, secrecy::secret},
    {"ai_label", &forms::flag, "true"},
    {"api_url", &forms::url, "https://api.weixin.qq.com"},
};

constexpr std::string_view sealed_prefix = R"({"Encrypt":)";

class account : public channel {
public:
    explicit account(const section& own)
        : name_(own.name),
          app_id_(own.text("app_id")),
          token_(own.text("token")),
          plaintext_(own.text("mode") == "plaintext"),
          api_(own) {
        if (!plaintext_ && own.text("aes_key").empty()) {
            own.refuse("aes_key", "is missing");
        }
        for (const auto* key : {"aes_key", "previous_aes_key"}) {
            if (!plaintext_ && !own.text(key).empty()) {
                ciphers_.emplace_back(own.text(key));
            }
        }
    }

    result<std::string> handshake(const http::request& asked) const override {
        if (!is_signed(asked, "signature", "")) {
            return wrong_signature();
        }
        return std::string(asked.parameter("echostr"));
    }

    // The settings choose the mode, never the request. Compatible mode's clear fields are not signed, so
    // it is read exactly as safe mode is.
    result<std::string> authenticate(http::request& posted) const override {
        if (!is_signed(posted, "signature", "")) {
            return wrong_signature();
        }

        const auto candidates = ciphertexts_in(posted.body);
        const auto vouched = std::find_if(candidates.begin(), candidates.end(), [&](const std::string& one) {
            return is_signed(posted, "msg_signature", one);
        });
        // A callback in safe mode has no clear fields, and is kept until `mode` matches the account.
        if (plaintext_ && (vouched == candidates.end() ||
                           read_fields(posted.body).value_or(json()).contains("FromUserName"))) {
            return std::move(posted.body);
        }
        if (vouched == candidates.end()) {
            return problem{refusal::forbidden,
                           "The body is not encrypted and signed. Set the account to safe mode, or set "
                           "`mode` to match it."};
        }
        auto opened = decrypt(*vouched);
        if (!opened) {
            // WeChat did send it, and will not keep it for us while the key is put right.
            spdlog::warn(
                "channel {}: a signed callback does not decrypt; check `mode` and `aes_key`. It is kept, and "
                "tried again at each start",
                name_);
            return to_text({{"Encrypt", *vouched}});
        }
        if (opened->app_id != app_id_) {
            return problem{refusal::forbidden,
                           "The callback is for another account. Check `app_id` in the settings."};
        }
        return std::move(opened->message);
    }

    std::string acknowledgement() const override { return "success"; }

    inbound_batch split(const std::string& stored, instant received_at) const override {
        if (!stored.starts_with(sealed_prefix)) {
            return {{read_callback(name_, stored, received_at)}};
        }
        auto sealed = from_platform(name_, message_kind::unreadable,
                                    "A signed callback that does not decrypt. Put `mode` and `aes_key` right "
                                    "and restart, and it will be read.",
                                    stored, received_at);
        sealed.type = sealed_type;
        sealed.platform_id = sealed.unique_id;
        if (const auto opened = decrypt(text_member(parse_json(stored), "Encrypt"));
            opened && opened->app_id == app_id_) {
            auto read = read_callback(name_, opened->message, received_at);
            read.unseals = sealed.platform_id;
            return {{std::move(read)}};
        }
        return {{std::move(sealed)}};
    }

    task<send_outcome> send(const approved_message& approved, const std::string& file,
                            http::client& client) override {
        return api_.send(approved, file, client);
    }

    task<download> fetch_media(std::string platform_id, std::filesystem::path save_to,
                               http::client& client) override {
        return api_.fetch_media(std::move(platform_id), std::move(save_to), client);
    }

    task<result<std::vector<message_template>>> list_templates(http::client&) override {
        co_return std::vector<message_template>();
    }

    task<std::string> check_access(http::client& client) override { return api_.check_access(client); }

private:
    static problem wrong_signature() {
        return {refusal::forbidden,
                "The signature is missing or does not match. Check `token` in the settings."};
    }

    bool is_signed(const http::request& asked, std::string_view parameter, std::string_view encrypted) const {
        return equal_in_constant_time(
            asked.parameter(parameter),
            signature_of({token_, asked.parameter("timestamp"), asked.parameter("nonce"), encrypted}));
    }

    std::optional<envelope> decrypt(std::string_view encrypted) const {
        for (const auto& key : ciphers_) {
            if (auto opened = key.decrypt(encrypted)) {
                return opened;
            }
        }
        return std::nullopt;
    }

    std::string name_;
    std::string app_id_;
    std::string token_;
    bool plaintext_;
    std::vector<cipher> ciphers_;
    account_api api_;
};

}  // namespace

const channel_kind& kind() {
    static const channel_kind wechat{rows, "wechat",
                                     [](const section& own) {
                                         return channel_rules{.type = own.type,
                                                              .reply_window = std::chrono::hours(48),
                                                              .max_bytes = 2000,
                                                              .replies_per_window = 5,
                                                              .brief_window = std::chrono::minutes(1),
                                                              .replies_per_brief_window = 3,
                                                              .max_picture_bytes = 10 << 20};
                                     },
                                     [](const section& own, const settings&) -> std::unique_ptr<channel> {
                                         return std::make_unique<account>(own);
                                     }};
    return wechat;
}

}  // namespace countersign::wechat
