#pragma once

#include "core/guard/lexicon.hpp"

namespace countersign {

struct number {
    std::size_t end = 0;  // the token after it
    double value = 0;
    bool in_digits = false;
    bool ambiguous = false;  // one word that is often no number, such as "one" or Hindi "do"
    bool scaled = false;     // has a word for a hundred or more
};

// The longest number that starts at this token: digits, words, or both, as in "1.5 lakh".
std::optional<number> read_number(const lexicon& words, std::span<const token> tokens, std::size_t at);

}  // namespace countersign
