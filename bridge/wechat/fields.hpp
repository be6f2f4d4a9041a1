#pragma once

#include <optional>
#include <string_view>

#include "core/base/json.hpp"

namespace countersign::wechat {

// A callback's top-level fields as a JSON object, from XML or JSON. Nothing if it cannot be read
// safely: a DOCTYPE, or a repeated tag, which pasted XML can forge.
std::optional<json> read_fields(std::string_view body);

// Each that the body holds, without parsing it: in compatible mode the customer's text stands beside ours.
// None after a DOCTYPE.
std::vector<std::string> ciphertexts_in(std::string_view body);

}  // namespace countersign::wechat
