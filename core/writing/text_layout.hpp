#pragma once

#include <map>
#include <set>

#include "core/guard/lexicon.hpp"

namespace countersign {

// Stems, pairs of Chinese characters, and figures such as 22k that tell two kinds of a thing apart.
using term_set = std::set<std::string>;

std::string term_of(const figure& found);
bool names_a_thing(const std::string& term);

enum class period_edge { unsaid, start, end };
enum class pause_length { word, comma, semicolon };

// Bytes of a text.
struct stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
};

// A text's terms and what divides them, by their offsets.
class text_layout {
public:
    text_layout(const lexicon& words, std::string_view text, std::span<const figure> figures);

    term_set terms_in(stretch part) const;
    // Also with the words, such as "open", that make a time a start or an end.
    term_set all_terms_in(stretch part) const;
    // Where the strongest pause is, the first of equals.
    std::optional<std::pair<std::size_t, pause_length>> pause_in(stretch part) const;
    // Or else the beginning.
    std::size_t colon_in(stretch part) const;
    period_edge edge_nearest(const figure& found, stretch part) const;
    // Of the table cell that holds the offset.
    const stretch* heading_over(std::size_t offset) const;

private:
    void read_words(const lexicon& words, const folded_text& folded);
    void read_tables(std::string_view text);

    std::map<std::size_t, std::string> terms_;
    std::map<std::size_t, std::pair<period_edge, std::string>> edges_;
    std::map<std::size_t, pause_length> pauses_;
    std::set<std::size_t> colons_;
    std::map<std::size_t, std::pair<std::size_t, stretch>> cells_;  // to each one's end and heading
};

}  // namespace countersign
