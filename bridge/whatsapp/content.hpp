#pragma once

#include "core/base/json.hpp"
#include "core/conversation/inbound.hpp"

namespace countersign::whatsapp {

// Fills in what a message is and says: the customer's own words where there are any, its file, and
// what it refers to.
void read_content(const json& raw, inbound_message& message);

// A SHA-256 is base64 in webhooks and hex elsewhere. Empty if it is neither.
std::string digest_in_hex(const std::string& given);

// Its type, or the one that an `unsupported` message stands in for.
std::string meant_type(const json& raw);

}  // namespace countersign::whatsapp
