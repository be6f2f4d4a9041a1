#pragma once

#include "core/conversation/inbound.hpp"

namespace countersign::wechat {

// Reads a decrypted callback.
inbound_message read_callback(const std::string& channel, const std::string& body, instant received_at);

}  // namespace countersign::wechat
