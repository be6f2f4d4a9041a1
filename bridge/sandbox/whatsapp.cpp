#include <fmt/core.h>
#include <re2/re2.h>

#include "bridge/sandbox/stand_in.hpp"
#include "core/accounts/throttle.hpp"
#include "core/base/crypto.hpp"
#include "core/text/unicode.hpp"

namespace countersign::sandbox {
namespace {

class cloud_api : public stand_in {
public:
    explicit cloud_api(section channel)
        : channel_(std::move(channel)), signer_(channel_.text("app_secret")) {}

    std::string recognise(const http::request& asked) const override {
        std::string rest;
        if (RE2::FullMatch(asked.path,
                           R"(/v\d+\.0/)" + channel_.text("phone_number_id") + "(/messages|/media|)",
                           &rest)) {
            return rest.empty() ? "number" : (rest == "/media" ? "upload" : "send");
        }
        return "";
    }

    http::response answer(const http::request& asked, std::optional<arrival>& delivered) override {
        const auto body = parse_json(asked.body);
        const bool by_phone = body.contains("to");
        auto customer = text_member(body, by_phone ? "to" : "recipient");
        std::erase(customer, '+');
        const auto type = text_member(body, "type");
        const bool is_file = type == "image" || type == "document";
        const auto text = is_file ? fmt::format("[{}] {}", type, text_member(member(body, type), "caption"))
                                  : text_member(member(body, "text"), "body");
        if (asked.headers.get("Authorization") != "Bearer " + channel_.text("access_token")) {
            return error(190);
        }
        if (recognise(asked) != "send") {
            return http::json_response(
                {{"id", recognise(asked) == "number" ? channel_.text("phone_number_id") : "1234567890"}});
        }
        if (member(body, "messaging_product") != "whatsapp" ||
            (is_file ? !member(body, type).contains("id") : type != "text") || customer.empty() ||
            text.empty() || count_characters(text) > 4096 ||
            text_member(body, "biz_opaque_callback_data").size() > 512) {
            return error(100);
        }
        if (const auto code = limit_reached(customer)) {
            return error(*code);
        }
        const auto id = new_message_id();
        json status{{"id", id},
                    {"status", "delivered"},
                    {"timestamp", std::to_string(unix_seconds(current_time()))},
                    {by_phone ? "recipient_id" : "recipient_user_id", customer},
                    {"biz_opaque_callback_data", text_member(body, "biz_opaque_callback_data")}};
        delivered = {channel_.name, customer, text, webhook({{"statuses", {status}}})};
        return http::json_response(
            {{"messaging_product", "whatsapp"},
             {"contacts", {{{"input", customer}, {by_phone ? "wa_id" : "user_id", customer}}}},
             {"messages", {{{"id", id}}}}});
    }

    http::response error(std::int64_t code) const override {
        return http::json_response({{"error",
                                     {{"code", code},
                                      {"message", fmt::format("(#{}) sandbox", code)},
                                      {"type", "OAuthException"},
                                      {"fbtrace_id", "sandbox"}}}},
                                   code == 190 ? 401 : 400);
    }

    http::call customer_writes(const std::string& customer, const std::string& name, const std::string& text,
                               instant at) override {
        customers_[customer].last_wrote = std::max(customers_[customer].last_wrote, at);
        const bool is_phone = customer.find('.') == std::string::npos;
        return webhook(
            {{"contacts", {{{is_phone ? "wa_id" : "user_id", customer}, {"profile", {{"name", name}}}}}},
             {"messages",
              {{{is_phone ? "from" : "from_user_id", customer},
                {"id", new_message_id()},
                {"timestamp", std::to_string(unix_seconds(at))},
                {"type", "text"},
                {"text", {{"body", text}}}}}}});
    }

private:
    struct customer_state {
        instant last_wrote;
        instant quota_free_at;
    };

    static std::string new_message_id() { return "wamid." + to_hex(random_bytes(16)); }

    std::optional<std::int64_t> limit_reached(const std::string& customer) {
        constexpr std::chrono::seconds pair_interval(6);
        constexpr int pair_burst = 45;
        const auto now = current_time();
        auto& known = customers_[customer];
        if (known.last_wrote + std::chrono::hours(24) <= now) {
            return 131047;
        }
        if (!throughput_.admit("", now)) {
            return 130429;
        }
        if (known.quota_free_at - now > pair_interval * (pair_burst - 1)) {
            return 131056;
        }
        known.quota_free_at = std::max(known.quota_free_at, now) + pair_interval;
        return std::nullopt;
    }

    http::call webhook(json value) const {
        value["messaging_product"] = "whatsapp";
        value["metadata"] = {{"phone_number_id", channel_.text("phone_number_id")},
                             {"display_phone_number", "15550100000"}};
        const json root{{"object", "whatsapp_business_account"},
                        {"entry",
                         {{{"id", channel_.text("business_account_id")},
                           {"changes", {{{"field", "messages"}, {"value", value}}}}}}}};
        const auto body = root.dump(-1, ' ', true);  // Meta escapes all but ASCII
        return {.url = "/webhooks/" + channel_.name,
                .headers = {{"X-Hub-Signature-256", "sha256=" + to_hex(signer_(body))}},
                .body = body};
    }

    section channel_;
    hmac_sha256 signer_;
    throttle throughput_{80, std::chrono::seconds(1)};
    std::map<std::string, customer_state> customers_;
};

}  // namespace

std::unique_ptr<stand_in> whatsapp_stand_in(const section& channel) {
    return std::make_unique<cloud_api>(channel);
}

}  // namespace countersign::sandbox
