#pragma once

#include "core/guard/lexicon.hpp"

namespace countersign {

struct divided_brief {
    std::string offer;                // all that is not clearly for the writer alone
    std::vector<std::string> asides;  // such as "Keep the tone warm"
};

divided_brief divide_brief(const lexicon& words, std::string_view brief);

}  // namespace countersign
