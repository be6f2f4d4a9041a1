#include "bridge/wechat/channel.hpp"

#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "bridge/wechat/callback.hpp"
#include "bridge/wechat/cipher.hpp"
#include "bridge/wechat/errors.hpp"
#include "bridge/wechat/fields.hpp"
#include "bridge/wechat/token_cache.hpp"

namespace countersign::wechat {
namespace {

const value_form aes_key_form{"the EncodingAESKey: 43 letters and digits", [](std::string_view value) {
                                  return RE2::FullMatch(value, "[A-Za-z0-9+/]{43}");
                              }};

constexpr setting rows[] = {
    {"app_id", &forms::token, "", presence::required},
    {"app_secret", &forms::token, "", presence::required, secrecy::secret},
    {"token", &forms::token, "", presence::required, secrecy::secret},
    {"aes_key", &aes_key_form, "", presence::required, secrecy::secret},
    {"api_url", &forms::url, "https://api.weixin.qq.com"},
};

class account : public channel {
public:
    explicit account(const section& own)
        : name_(own.name),
          app_id_(own.text("app_id")),
          token_(own.text("token")),
          api_url_(own.base_url("api_url")),
          cipher_(own.text("aes_key")),
          access_tokens_(api_url_, app_id_, own.text("app_secret")) {}

    result<std::string> handshake(const http::request& asked) const override {
        if (!is_signed(asked, "signature", "")) {
            return wrong_signature();
        }
        return std::string(asked.parameter("echostr"));
    }

    result<std::string> authenticate(http::request& posted) const override {
        if (!is_signed(posted, "signature", "")) {
            return wrong_signature();
        }
        // `signature` does not cover the body, so only what `msg_signature` covers is believed.
        const auto encrypted = text_member(read_fields(posted.body).value_or(json()), "Encrypt");
        if (encrypted.empty() || !is_signed(posted, "msg_signature", encrypted)) {
            return problem{refusal::forbidden,
                           "The body is not encrypted and signed. Set the account to safe mode."};
        }
        auto opened = cipher_.decrypt(encrypted);
        if (!opened) {
            // WeChat did send it, and will not keep it for us while the key is put right.
            spdlog::warn(
                "channel {}: a signed callback does not decrypt; check `aes_key`. It is kept, and tried "
                "again at each start",
                name_);
            return to_text({{"Encrypt", encrypted}});
        }
        if (opened->app_id != app_id_) {
            return problem{refusal::forbidden,
                           "The callback is for another account. Check `app_id` in the settings."};
        }
        return std::move(opened->message);
    }

    std::string acknowledgement() const override { return "success"; }

    inbound_batch split(const std::string& stored, instant received_at) const override {
        if (!stored.starts_with(R"({"Encrypt":)")) {
            return {{read_callback(name_, stored, received_at)}};
        }
        if (const auto opened = cipher_.decrypt(text_member(parse_json(stored), "Encrypt"));
            opened && opened->app_id == app_id_) {
            return {{read_callback(name_, opened->message, received_at)}};
        }
        auto sealed = from_platform(
            name_, message_kind::unreadable,
            "A signed callback that does not decrypt. Put `aes_key` right and restart, and it will be read.",
            stored, received_at);
        sealed.type = sealed_type;
        return {{std::move(sealed)}};
    }

    task<send_outcome> send(const approved_message& approved, http::client& client) override {
        const auto body = to_text(
            {{"touser", approved.user_id()}, {"msgtype", "text"}, {"text", {{"content", approved.text()}}}});
        // A call refused for its token sent nothing, so it is made once more with a fresh one.
        for (bool retried = false;; retried = true) {
            const auto token = co_await access_tokens_.get(client);
            if (!token) {
                co_return token.error();
            }
            const auto answer = co_await client.fetch(
                {.url =
                     api_url_ + "/cgi-bin/message/custom/send?access_token=" + http::percent_encode(*token),
                 .body = body});
            const bool stale = means_stale_token(error_code_in(answer).value_or(0));
            if (stale) {
                access_tokens_.discard(*token);
            }
            if (!stale || retried) {
                co_return outcome_of_send(answer);
            }
        }
    }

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

    std::string name_;
    std::string app_id_;
    std::string token_;
    std::string api_url_;
    cipher cipher_;
    token_cache access_tokens_;
};

}  // namespace

const channel_kind& kind() {
    static const channel_kind wechat{
        rows,
        {.type = "wechat", .reply_window = std::chrono::hours(48), .max_bytes = 2000},
        [](const section& own, const settings&) -> std::unique_ptr<channel> {
            return std::make_unique<account>(own);
        }};
    return wechat;
}

}  // namespace countersign::wechat
