#include "bridge/wechat/token_cache.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "bridge/wechat/errors.hpp"

namespace countersign::wechat {

// Never forced: that would kill the token of any other system on this AppID.
token_cache::token_cache(const std::string& api_url, const std::string& app_id, const std::string& app_secret)
    : request_{.url = api_url + "/cgi-bin/stable_token",
               .body = to_text({{"grant_type", "client_credential"},
                                {"appid", app_id},
                                {"secret", app_secret},
                                {"force_refresh", false}})} {}

task<token_cache::token_or_failure> token_cache::get(http::client& client) {
    if (auto* under_way = refreshing_.lock().get()) {
        co_await under_way->async_wait(asio::as_tuple(asio::use_awaitable));
    } else if (std::chrono::steady_clock::now() >= expires_at_) {
        co_await refresh(client);
    }
    co_return latest_;
}

task<> token_cache::refresh(http::client& client) {
    constexpr std::int64_t margin_seconds = 120;
    // However this call ends, the timer's destruction wakes those who wait for it.
    const auto under_way = std::make_shared<asio::steady_timer>(co_await asio::this_coro::executor,
                                                                asio::steady_timer::time_point::max());
    refreshing_ = under_way;

    const auto answer = co_await client.fetch(request_);
    const auto body = parse_json(answer.body);
    if (const auto token = text_member(body, "access_token"); answer.status == 200 && !token.empty()) {
        latest_ = token;
        const auto life =
            std::clamp<std::int64_t>(parse_integer(text_member(body, "expires_in")).value_or(0), 0, 7200);
        expires_at_ = std::chrono::steady_clock::now() + std::chrono::seconds(life - margin_seconds);
    } else {
        latest_ = outcome_of_token_failure(answer);
    }
}

void token_cache::discard(const std::string& refused) {
    if (latest_ && *latest_ == refused) {
        expires_at_ = {};
    }
}

}  // namespace countersign::wechat
