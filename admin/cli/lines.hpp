#pragma once

#include <functional>

#include "core/base/json.hpp"

namespace countersign::cli {

// Prints one line of JSON for each line of standard input.
void answer_each_line(const std::function<json(const std::string&)>& answer);

}  // namespace countersign::cli
