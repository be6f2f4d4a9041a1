#pragma once

#include "bridge/channel.hpp"

namespace countersign::wechat {

// WeChat reports failure as HTTP 200 with an `errcode`. Nothing if the answer has none.
std::optional<std::int64_t> error_code_in(const http::reply& answer);

bool means_stale_token(std::int64_t code);

send_outcome outcome_of_send(const http::reply& answer);

// Never `unknown`: a token call sends no message.
send_outcome outcome_of_token_failure(const http::reply& answer);

}  // namespace countersign::wechat
