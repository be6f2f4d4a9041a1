#pragma once

#include "bridge/wechat/token_cache.hpp"

namespace countersign::wechat {

// The calls that an account makes to WeChat.
class account_api {
public:
    explicit account_api(const section& own);

    task<send_outcome> send(const approved_message& approved, const std::string& file, http::client& client);
    task<download> fetch_media(std::string platform_id, std::filesystem::path save_to, http::client& client);
    task<std::string> check_access(http::client& client);

private:
    using reply_or_failure = boost::system::result<http::reply, send_outcome>;

    // `asked.url` is a path and the start of a query, to which the token is added.
    task<reply_or_failure> call_with_token(http::call asked, http::client& client);

    std::string api_url_;
    bool ai_label_;
    token_cache tokens_;
};

}  // namespace countersign::wechat
