#pragma once

#include "core/base/result.hpp"
#include "core/guard/lexicon.hpp"

namespace countersign {

struct divided_brief {
    std::string offer;                // all that is not clearly for the writer alone
    std::vector<std::string> asides;  // such as "Keep the tone warm."
};

// A brief with no amount is never printed, so it stays whole. Refuses one whose offer would print a private
// remark.
result<divided_brief> divide_brief(const lexicon& words, const std::string& brief);

}  // namespace countersign
