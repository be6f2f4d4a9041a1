#pragma once

#include <cctz/civil_time.h>

#include <string_view>

#include "core/base/result.hpp"

namespace countersign {

// As people spell it.
result<cctz::civil_day> parse_day(std::string_view typed);

}  // namespace countersign
