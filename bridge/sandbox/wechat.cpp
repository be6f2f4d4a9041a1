#include <fmt/core.h>

#include "bridge/sandbox/stand_in.hpp"
#include "bridge/wechat/cipher.hpp"

namespace countersign::sandbox {
namespace {

class official_account : public stand_in {
public:
    explicit official_account(section channel)
        : channel_(std::move(channel)),
          cipher_(channel_.text("aes_key").empty() ? std::string(43, 'A') : channel_.text("aes_key")) {}

    std::string recognise(const http::request& asked) const override {
        if (asked.path == "/cgi-bin/stable_token" &&
            member(parse_json(asked.body), "appid") == channel_.text("app_id")) {
            return "token";
        }
        if (!asked.parameter("access_token").starts_with(channel_.text("app_id"))) {
            return "";
        }
        return asked.path == "/cgi-bin/message/custom/send"
                   ? "send"
                   : (asked.path == "/cgi-bin/media/upload" ? "upload" : "");
    }

    http::response answer(const http::request& asked, std::optional<arrival>& delivered) override {
        const auto body = parse_json(asked.body);
        if (recognise(asked) == "token") {
            return give_token(body);
        }
        const auto customer = text_member(body, "touser");
        if (recognise(asked) == "upload") {
            return http::json_response({{"type", "image"}, {"media_id", to_hex(random_bytes(16))}});
        }
        const auto text = member(body, "image").contains("media_id")
                              ? "[image]"
                              : text_member(member(body, "text"), "content");
        const auto code =
            asked.parameter("access_token") == token_ ? refusal_of(body, customer, text) : 40001;
        if (code == 0) {
            --customers_[customer].replies_left;
            delivered = {channel_.name, customer, text};
        }
        return error(code);
    }

    http::response error(std::int64_t code) const override {
        return http::json_response(
            {{"errcode", code}, {"errmsg", code == 0 ? "ok" : "sandbox rid: " + to_hex(random_bytes(4))}});
    }

    http::call customer_writes(const std::string& customer, const std::string&, const std::string& text,
                               instant at) override {
        customers_[customer] = {at + std::chrono::hours(48), 5};
        const auto timestamp = std::to_string(unix_seconds(at));
        // As on the real platform, the customer's text goes in unescaped.
        const auto message = fmt::format(
            "<xml><ToUserName><![CDATA[gh_sandbox]]></"
            "ToUserName><FromUserName><![CDATA[{}]]></FromUserName>"
            "<CreateTime>{}</CreateTime><MsgType><![CDATA[text]]></MsgType>"
            "<Content><![CDATA[{}]]></Content><MsgId>{}</MsgId></xml>",
            customer, timestamp, text, ++last_message_id_);
        const auto encrypted = cipher_.encrypt({to_hex(random_bytes(8)), message, channel_.text("app_id")});
        const auto token = channel_.text("token");
        const auto nonce = std::to_string(last_message_id_ % 1'000'000'000);
        return {
            .url = fmt::format(
                "/webhooks/{}?signature={}&timestamp={}&nonce={}&openid={}&encrypt_type=aes&msg_signature={}",
                channel_.name, wechat::signature_of({token, timestamp, nonce}), timestamp, nonce,
                http::percent_encode(customer), wechat::signature_of({token, timestamp, nonce, encrypted})),
            .body = channel_.text("mode") == "plaintext"
                        ? message
                        : "<xml><ToUserName><![CDATA[gh_sandbox]]></ToUserName><Encrypt><![CDATA[" +
                              encrypted + "]]></Encrypt></xml>",
            .content_type = "text/xml"};
    }

private:
    struct customer_state {
        instant window_ends_at;
        int replies_left = 0;
    };

    http::response give_token(const json& body) {
        if (member(body, "grant_type") != "client_credential" ||
            member(body, "secret") != channel_.text("app_secret")) {
            return error(40125);
        }
        const auto now = current_time();
        if (token_ends_at_ - now < std::chrono::minutes(5) || member(body, "force_refresh") == true) {
            token_ = channel_.text("app_id") + "_" + to_hex(random_bytes(256));
            token_ends_at_ = now + std::chrono::hours(2);
        }
        return http::json_response(
            {{"access_token", token_}, {"expires_in", unix_seconds(token_ends_at_) - unix_seconds(now)}});
    }

    std::int64_t refusal_of(const json& body, const std::string& customer, const std::string& text) const {
        if (!body.is_object()) {
            return 47001;
        }
        if (member(body, "msgtype") != "text" && member(body, "msgtype") != "image") {
            return 40008;
        }
        if (text.empty() || text.size() > 2048) {
            return text.empty() ? 44004 : 45002;
        }
        const auto known = customers_.find(customer);
        if (known == customers_.end()) {
            return 40003;
        }
        if (known->second.window_ends_at <= current_time()) {
            return 45015;
        }
        return known->second.replies_left == 0 ? 45047 : 0;
    }

    section channel_;
    wechat::cipher cipher_;
    std::string token_;
    instant token_ends_at_;
    std::int64_t last_message_id_ = current_time().time_since_epoch().count() * 10'000;
    std::map<std::string, customer_state> customers_;
};

}  // namespace

std::unique_ptr<stand_in> wechat_stand_in(const section& channel) {
    return std::make_unique<official_account>(channel);
}

}  // namespace countersign::sandbox
