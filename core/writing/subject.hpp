#pragma once

#include <set>

#include "core/guard/lexicon.hpp"

namespace countersign {

// Stems, pairs of Chinese characters, and figures such as 22k that tell two kinds of a thing apart.
using term_set = std::set<std::string>;

enum class period_edge { unsaid, start, end };

// What a figure is about.
struct subject {
    term_set sentence;  // or the nearest part of a long one
    term_set label;     // the part that sets it apart from the sentence's other figures of its kind
    period_edge edge = period_edge::unsaid;  // of a time or a date
};

// One for each of the text's `figures`.
std::vector<subject> subjects_of(const lexicon& words, std::string_view text,
                                 std::span<const figure> figures);

term_set terms_in(const lexicon& words, std::string_view text);

inline bool names_a_thing(const std::string& term) { return !term.starts_with('#'); }

}  // namespace countersign
