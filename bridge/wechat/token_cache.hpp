#pragma once

#include "bridge/channel.hpp"

namespace countersign::wechat {

// An account's stable access token. Tasks that need a new one share one call. For one thread.
class token_cache {
public:
    using token_or_failure = boost::system::result<std::string, send_outcome>;

    token_cache(const std::string& api_url, const std::string& app_id, const std::string& app_secret);

    task<token_or_failure> get(http::client& client);

    // WeChat refused this token. A newer one that is already cached stays.
    void discard(const std::string& refused);

private:
    task<> refresh(http::client& client);

    http::call request_;
    token_or_failure latest_;
    std::chrono::steady_clock::time_point expires_at_;
    std::weak_ptr<asio::steady_timer> refreshing_;
};

}  // namespace countersign::wechat
