#pragma once

#include "core/base/json.hpp"
#include "core/conversation/records.hpp"

namespace countersign::whatsapp {

// What a message is, and the text in it: the customer's own words where there are any.
std::pair<message_kind, std::string> read_content(const json& raw);

}  // namespace countersign::whatsapp
