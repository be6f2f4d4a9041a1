#include "bridge/wechat/api.hpp"

#include <fmt/core.h>

#include <fstream>

#include "bridge/wechat/errors.hpp"

namespace countersign::wechat {
namespace {

constexpr std::int64_t daily_quota_spent = 45009;

// In place of a file WeChat may give JSON, under any content type.
std::string json_saved_at(const std::filesystem::path& path) {
    constexpr std::size_t longest = 4096;
    std::string start(longest, '\0');
    start.resize(std::ifstream(path, std::ios::binary).read(start.data(), longest).gcount());
    return parse_json(start).is_object() ? start : "";
}

}  // namespace

account_api::account_api(const section& own)
    : api_url_(own.base_url("api_url")),
      ai_label_(own.flag("ai_label")),
      tokens_(api_url_, own.text("app_id"), own.text("app_secret")) {}

// A call refused for its token did nothing, so it is made once more with a fresh one.
task<account_api::reply_or_failure> account_api::call_with_token(http::call asked, http::client& client) {
    const auto path = asked.url;
    for (bool retried = false;; retried = true) {
        const auto token = co_await tokens_.get(client);
        if (!token) {
            co_return token.error();
        }
        asked.url = fmt::format("{}{}access_token={}", api_url_, path, http::percent_encode(*token));
        auto answer = co_await client.fetch(asked);
        if (!asked.save_to.empty() && answer.status == 200) {
            answer.body = json_saved_at(asked.save_to);
        }
        const bool stale = means_stale_token(error_code_in(answer).value_or(0));
        if (stale) {
            tokens_.discard(*token);
        }
        if (!stale || retried) {
            co_return answer;
        }
    }
}

task<send_outcome> account_api::send(const approved_message& approved, const std::string& file,
                                     http::client& client) {
    const auto extras = parse_json(approved.extras());
    json body{{"touser", approved.user_id()}};
    if (extras.contains("file")) {
        const auto mime_type = text_member(extras["file"], "mime_type");
        http::call upload{.url = "/cgi-bin/media/upload?type=image&", .timeout = media_timeout};
        std::tie(upload.content_type, upload.body) = http::multipart_form(
            {}, {"media", mime_type == "image/png" ? "picture.png" : "picture.jpg", mime_type, file});
        const auto uploaded = co_await call_with_token(std::move(upload), client);
        const auto media_id = uploaded ? text_member(parse_json(uploaded->body), "media_id") : "";
        if (media_id.empty()) {
            auto outcome = uploaded ? outcome_of_upload(outcome_of_send(*uploaded)) : uploaded.error();
            // Each call has its own quota, so texts can still go.
            if (uploaded && error_code_in(*uploaded) == daily_quota_spent) {
                outcome.verdict = send_verdict::failed;
            }
            co_return outcome;
        }
        body.update({{"msgtype", "image"}, {"image", {{"media_id", media_id}}}});
    } else {
        body.update({{"msgtype", "text"}, {"text", {{"content", approved.text()}}}});
    }
    if (ai_label_ && member(extras, "ai") == true) {
        body["aimsgcontext"] = {{"is_ai_msg", 1}};
    }
    const auto answer =
        co_await call_with_token({.url = "/cgi-bin/message/custom/send?", .body = to_text(body)}, client);
    co_return answer ? outcome_of_send(*answer) : answer.error();
}

task<download> account_api::fetch_media(std::string platform_id, std::filesystem::path save_to,
                                        http::client& client) {
    constexpr std::int64_t bad_media_id = 40007;

    http::call asked{.method = "GET",
                     .url = "/cgi-bin/media/get?media_id=" + http::percent_encode(platform_id) + "&",
                     .timeout = media_timeout,
                     .max_reply_bytes = max_media_bytes,
                     .save_to = save_to};
    const auto answer = co_await call_with_token(asked, client);
    if (!answer) {
        co_return download_outcome(answer.error());
    }
    if (const auto code = error_code_in(*answer); code.value_or(0) != 0) {
        const auto refused = outcome_of_send(*answer);
        auto outcome = refused.verdict == send_verdict::account_fault
                           ? download_outcome(refused)
                           : download{fmt::format("WeChat error {}", *code), *code != bad_media_id};
        outcome.spares_replies = *code == daily_quota_spent;
        co_return outcome;
    }
    asked.url = text_member(parse_json(answer->body), "video_url");
    if (asked.url.empty()) {
        co_return download_outcome(*answer);
    }
    if (!is_safe_url(asked.url) && asked.url.starts_with("http://")) {
        asked.url.insert(4, "s");
    }
    static constexpr std::array<std::string_view, 2> hosts{"qq.com", "qpic.cn"};
    co_return co_await download_from(client, asked, api_url_, hosts);
}

task<std::string> account_api::check_access(http::client& client) {
    const auto token = co_await tokens_.get(client);
    co_return token ? "" : token.error().cause;
}

}  // namespace countersign::wechat
