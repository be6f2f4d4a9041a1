#pragma once

#include "core/writing/text_layout.hpp"

namespace countersign {

// What a figure is about.
struct subject {
    term_set sentence;  // or the nearest part of a long one
    term_set label;     // the part that sets it apart from the sentence's other figures of its kind
    period_edge edge = period_edge::unsaid;  // of a time or a date
};

// One for each of the text's `figures`.
std::vector<subject> subjects_of(const text_layout& layout, std::string_view text,
                                 std::span<const figure> figures);

term_set terms_in(const lexicon& words, std::string_view text);

}  // namespace countersign
