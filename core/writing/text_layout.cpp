#include "core/writing/text_layout.hpp"

#include <fmt/core.h>

namespace countersign {
namespace {

void for_each_in(const auto& by_offset, stretch part, auto visit) {
    for (auto at = by_offset.lower_bound(part.begin); at != by_offset.end() && at->first < part.end; ++at) {
        visit(at->first, at->second);
    }
}

std::size_t cell_end(std::string_view text, std::size_t begin) {
    const auto is_digit = [&](std::size_t at) {
        return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    auto end = text.find_first_of("|\t\n,", begin);
    while (end < text.size() && text[end] == ',' &&
           (text.substr(end + 1).starts_with(' ') || (is_digit(end - 1) && is_digit(end + 1)))) {
        end = text.find_first_of("|\t\n,", end + 1);
    }
    return std::min(end, text.size());
}

}  // namespace

std::string term_of(const figure& found) { return fmt::format("#{}{}", found.value, found.unit); }

bool names_a_thing(const std::string& term) { return !term.starts_with('#'); }

text_layout::text_layout(const lexicon& words, std::string_view text, std::span<const figure> figures) {
    std::string rest(text);
    for (const auto& found : figures) {
        rest.replace(found.begin, found.end - found.begin, found.end - found.begin, ' ');
        if (found.kind == figure_kind::quantity || found.kind == figure_kind::weight ||
            found.kind == figure_kind::number) {
            terms_[found.begin] = term_of(found);
        }
    }
    read_words(words, folded_text(rest));
    read_tables(text);
}

term_set text_layout::terms_in(stretch part) const {
    term_set found;
    for_each_in(terms_, part, [&](std::size_t, const std::string& term) { found.insert(term); });
    return found;
}

term_set text_layout::all_terms_in(stretch part) const {
    auto found = terms_in(part);
    for_each_in(edges_, part, [&](std::size_t, const auto& word) { found.insert(word.second); });
    return found;
}

std::optional<std::pair<std::size_t, pause_length>> text_layout::pause_in(stretch part) const {
    std::optional<std::pair<std::size_t, pause_length>> found;
    for_each_in(pauses_, part, [&](std::size_t at, pause_length length) {
        found = found && found->second >= length ? found : std::pair(at, length);
    });
    return found;
}

std::size_t text_layout::colon_in(stretch part) const {
    const auto found = colons_.lower_bound(part.begin);
    return found != colons_.end() && *found < part.end ? *found : part.begin;
}

period_edge text_layout::edge_nearest(const figure& found, stretch part) const {
    std::pair nearest(SIZE_MAX, period_edge::unsaid);
    for_each_in(edges_, part, [&](std::size_t at, const auto& word) {
        const auto distance = at < found.begin ? found.begin - at : at - found.end;
        nearest = std::min(nearest, {distance, word.first});
    });
    return nearest.second;
}

const stretch* text_layout::heading_over(std::size_t offset) const {
    const auto after = cells_.upper_bound(offset);
    return after == cells_.begin() || offset >= std::prev(after)->second.first
               ? nullptr
               : &std::prev(after)->second.second;
}

void text_layout::read_words(const lexicon& words, const folded_text& folded) {
    const auto tokens = tokenize(folded.text());
    const auto continues_han = [&](std::size_t at) {
        return at > 0 && at < tokens.size() && tokens[at].glued && tokens[at].type == token_type::han &&
               tokens[at - 1].type == token_type::han;
    };
    for (std::size_t at = 0; at < tokens.size();) {
        const auto offset = folded.original_span(std::span(tokens).subspan(at, 1)).first;
        const auto end_of = [&](word_list list) { return words.words(list).longest_at(tokens, at).end; };
        const auto text = tokens[at].text;
        const auto start = end_of(word_list::period_starts);
        const auto end = end_of(word_list::period_ends);
        const auto joiner = end_of(word_list::clause_words);
        const auto filler = std::max(end_of(word_list::stop_words), end_of(word_list::range_words));
        if (start > 0 || end > 0) {
            edges_[offset] = {start > end ? period_edge::start : period_edge::end, stem_of(text)};
        } else if (joiner > 0 || text == "," || text == "、" || text == ";") {
            pauses_[offset] = joiner > 0 ? pause_length::word
                                         : (text == ";" ? pause_length::semicolon : pause_length::comma);
        } else if (text == ":") {
            colons_.insert(offset);
        } else if (filler == 0 && continues_han(at + 1)) {
            terms_[offset] = std::string(text).append(tokens[at + 1].text);
        } else if (filler == 0 && tokens[at].type != token_type::mark && !continues_han(at)) {
            terms_[offset] = stem_of(text);
        }
        at = std::max({at + 1, start, end, joiner});
    }
}

// Rows have bars, tabs or the commas of CSV between their cells, and the first of a run holds the
// headings.
void text_layout::read_tables(std::string_view text) {
    std::vector<stretch> headings;
    std::vector<stretch> row;
    for (std::size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
        end = cell_end(text, begin);
        row.push_back({begin, end});
        if (end < text.size() && text[end] != '\n') {
            continue;
        }
        for (std::size_t column = 0; row.size() > 1 && column < std::min(row.size(), headings.size());
             ++column) {
            cells_[row[column].begin] = {row[column].end, headings[column]};
        }
        if (row.size() == 1 || headings.empty()) {
            headings = row.size() == 1 ? std::vector<stretch>() : row;
        }
        row.clear();
    }
}

}  // namespace countersign
