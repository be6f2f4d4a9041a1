// The alert targets that take an HTTP POST.
#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "bridge/notifiers/notifier.hpp"
#include "bridge/notifiers/signatures.hpp"

namespace countersign {

const value_form team_form{"sales, front_desk, admin, all or audit",
                           [](std::string_view value) { return from_name<alert_group>(value).has_value(); }};

namespace {

using namespace std::chrono_literals;

const value_form webhook_secret_form{"whsec_ and the base64 of the key", [](std::string_view value) {
                                         return value.starts_with("whsec_") &&
                                                !from_base64(value.substr(6)).value_or(bytes()).empty();
                                     }};

constexpr setting team_row{"team", &team_form, "all"};
constexpr setting url_row{"url", &forms::url, "", presence::required, secrecy::secret};
constexpr setting unsigned_rows[] = {team_row, url_row};
constexpr setting signed_rows[] = {
    team_row, url_row, {"secret", &forms::token, "", presence::optional, secrecy::secret}};
constexpr setting webhook_rows[] = {
    team_row, url_row, {"secret", &webhook_secret_form, "", presence::required, secrecy::secret}};
constexpr setting telegram_rows[] = {team_row,
                                     {"token", &forms::token, "", presence::required, secrecy::secret},
                                     {"chat_id", &forms::token, "", presence::required},
                                     {"api_url", &forms::url, "https://api.telegram.org"}};

notice_outcome by_status(const http::reply& answer) {
    if (answer.progress != http::progress::answered) {
        return {notice_verdict::try_later, answer.failure};
    }
    if (answer.status / 100 == 2) {
        return {};
    }
    const bool passing = answer.status == 429 || answer.status == 408 || answer.status >= 500;
    return {passing ? notice_verdict::try_later : notice_verdict::refused,
            fmt::format("HTTP {}", answer.status),
            std::chrono::seconds(parse_integer(answer.headers.get("Retry-After")).value_or(0))};
}

// WeCom, DingTalk and Feishu report failure with HTTP 200.
notice_outcome by_code(const http::reply& answer, std::string_view field,
                       const std::map<std::int64_t, std::chrono::seconds>& passing) {
    const auto code = parse_integer(text_member(parse_json(answer.body), field));
    if (!code) {
        return answer.status / 100 == 2
                   ? notice_outcome{notice_verdict::try_later, "an answer with no result"}
                   : by_status(answer);
    }
    if (*code == 0) {
        return {};
    }
    const auto cause = fmt::format("error {}", *code);
    return passing.contains(*code) ? notice_outcome{notice_verdict::try_later, cause, passing.at(*code)}
                                   : notice_outcome{notice_verdict::refused, cause};
}

class http_target : public notifier {
public:
    explicit http_target(std::string url) : url_(std::move(url)) {}
    task<std::string> probe(http::client& client) override { return client.probe(url_); }

protected:
    std::string url_;
};

class wecom : public http_target {
public:
    explicit wecom(const section& own) : http_target(own.text("url")) {}
    notifier_limits limits() const override { return {2048, 3100ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        co_return by_code(
            co_await client.fetch(
                {.url = url_, .body = to_text({{"msgtype", "text"}, {"text", {{"content", sent.text}}}})}),
            "errcode", {{45009, 0s}, {-1, 0s}});
    }
};

class dingtalk : public http_target {
public:
    explicit dingtalk(const section& own) : http_target(own.text("url")), secret_(own.text("secret")) {}
    notifier_limits limits() const override { return {8000, 3200ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        const auto milliseconds = current_time().time_since_epoch().count();
        const auto url = secret_.empty()
                             ? url_
                             : fmt::format("{}{}timestamp={}&sign={}", url_,
                                           url_.find('?') == std::string::npos ? '?' : '&', milliseconds,
                                           http::percent_encode(dingtalk_signature(secret_, milliseconds)));
        const json body{{"msgtype", "text"},
                        {"text", {{"content", sent.text}}},
                        {"at", {{"isAtAll", false}}},
                        {"msgUuid", sent.id}};
        co_return by_code(co_await client.fetch({.url = url, .body = to_text(body)}), "errcode",
                          {{-1, 0s}, {410100, 60s}});
    }

private:
    std::string secret_;
};

class feishu : public http_target {
public:
    explicit feishu(const section& own) : http_target(own.text("url")), secret_(own.text("secret")) {}
    notifier_limits limits() const override { return {8000, 700ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        json body{{"msg_type", "text"}, {"content", {{"text", sent.text}}}};
        if (const auto seconds = unix_seconds(current_time()); !secret_.empty()) {
            body.update(
                {{"timestamp", std::to_string(seconds)}, {"sign", feishu_signature(secret_, seconds)}});
        }
        co_return by_code(co_await client.fetch({.url = url_, .body = to_text(body)}), "code", {{11232, 0s}});
    }

private:
    std::string secret_;
};

class slack : public http_target {
public:
    explicit slack(const section& own) : http_target(own.text("url")) {}
    notifier_limits limits() const override { return {3000, 1100ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        auto text = sent.text;
        for (const auto& [live, safe] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}}) {
            boost::replace_all(text, live, safe);
        }
        co_return by_status(co_await client.fetch(
            {.url = url_, .body = to_text({{"text", text}, {"mrkdwn", false}, {"unfurl_links", false}})}));
    }
};

class telegram : public http_target {
public:
    explicit telegram(const section& own)
        : http_target(own.base_url("api_url") + "/bot" + own.text("token") + "/sendMessage"),
          chat_id_(own.text("chat_id")) {}
    notifier_limits limits() const override { return {4000, 3100ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        const auto number = parse_integer(chat_id_);
        const json body{{"chat_id", number ? json(*number) : json(chat_id_)},
                        {"text", sent.text},
                        {"link_preview_options", {{"is_disabled", true}}}};
        const auto answer = co_await client.fetch({.url = url_, .body = to_text(body)});
        const auto parsed = parse_json(answer.body);
        const auto& parameters = member(parsed, "parameters");
        if (parameters.contains("migrate_to_chat_id")) {
            chat_id_ = text_member(parameters, "migrate_to_chat_id");
            co_return notice_outcome{notice_verdict::try_later, "the group's `chat_id` is now " + chat_id_};
        }
        auto outcome = by_status(answer);
        outcome.retry_after =
            std::chrono::seconds(parse_integer(text_member(parameters, "retry_after")).value_or(0));
        co_return outcome.verdict == notice_verdict::delivered&& member(parsed, "ok") != true
            ? notice_outcome{notice_verdict::refused, "not ok"}
            : outcome;
    }

private:
    std::string chat_id_;
};

// Standard Webhooks.
class signed_webhook : public http_target {
public:
    explicit signed_webhook(const section& own) : http_target(own.text("url")), secret_(own.text("secret")) {}
    notifier_limits limits() const override { return {8000, 0ms}; }

    task<notice_outcome> deliver(const notice& sent, http::client& client) override {
        const auto& first = sent.alerts.front();
        const auto body = to_text({{"type", fmt::format("alert.{}", name_of(first.queued.kind))},
                                   {"timestamp", first.queued.at},
                                   {"data",
                                    {{"text", sent.text},
                                     {"link", first.link},
                                     {"conversation_id", first.queued.conversation_id}}}});
        const auto seconds = unix_seconds(current_time());
        const auto answer = co_await client.fetch(
            {.url = url_,
             .headers = {{"webhook-id", sent.id},
                         {"webhook-timestamp", std::to_string(seconds)},
                         {"webhook-signature", standard_webhook_signature(secret_, sent.id, seconds, body)}},
             .body = body});
        auto outcome = by_status(answer);
        outcome.verdict =
            answer.status == 410
                ? notice_verdict::gone
                : (outcome.verdict == notice_verdict::refused ? notice_verdict::try_later : outcome.verdict);
        co_return outcome;
    }

private:
    std::string secret_;
};

template <class Target>
std::unique_ptr<notifier> open_target(const section& own, const section&) {
    return std::make_unique<Target>(own);
}

}  // namespace

std::span<const notifier_kind> notifier_kinds() {
    static const notifier_kind kinds[] = {{"webhook", webhook_rows, open_target<signed_webhook>},
                                          {"wecom", unsigned_rows, open_target<wecom>},
                                          {"dingtalk", signed_rows, open_target<dingtalk>},
                                          {"feishu", signed_rows, open_target<feishu>},
                                          {"slack", unsigned_rows, open_target<slack>},
                                          {"telegram", telegram_rows, open_target<telegram>},
                                          email_kind};
    return kinds;
}

std::unique_ptr<notifier> open_notifier(const section& own, const section& general) {
    return std::find_if(notifier_kinds().begin(), notifier_kinds().end(),
                        [&](const notifier_kind& kind) { return kind.type == own.type; })
        ->open(own, general);
}

}  // namespace countersign
