#pragma once

#include "core/guard/numbers.hpp"

namespace countersign {

// Reads one figure at a time from tokens. In its results `begin` and `end` count tokens, not bytes.
class figure_reader {
public:
    figure_reader(const lexicon& words, std::span<const token> tokens) : words_(words), tokens_(tokens) {}

    // The longest figure that starts at this token.
    std::optional<figure> read(std::size_t at) const;

private:
    // amounts.cpp
    std::optional<figure> read_prefixed(std::size_t at) const;
    std::optional<figure> read_amount(std::size_t at) const;
    std::optional<figure> read_unknown_amount(std::size_t at) const;
    std::optional<number> read_upper_bound(const number& lower) const;
    bool pairs_with_unit(const number& count, std::size_t at, std::size_t unit_at) const;
    void take_smaller_units(figure& amount) const;

    // dates.cpp
    std::optional<figure> read_date(std::size_t at) const;
    std::optional<figure> read_numeric_date(std::size_t at) const;
    std::optional<figure> read_time(std::size_t at) const;
    std::optional<number> read_day(std::size_t at) const;
    void take_year(figure& date) const;

    // The token after a phrase of this list that starts here, or `at` itself if none does.
    std::size_t skip(word_list list, std::size_t at) const {
        return std::max(at, words_.words(list).longest_at(tokens_, at).end);
    }
    bool is_mark(std::size_t at, std::string_view mark) const {
        return at < tokens_.size() && tokens_[at].text == mark;
    }
    std::size_t skip_mark(std::size_t at, std::string_view mark) const {
        return at + (is_mark(at, mark) ? 1 : 0);
    }
    std::optional<number> number_at(std::size_t at) const { return read_number(words_, tokens_, at); }
    // The token after this unit, if it starts here.
    std::optional<std::size_t> after_unit(std::size_t at, std::string_view unit) const;

    const lexicon& words_;
    std::span<const token> tokens_;
};

}  // namespace countersign
