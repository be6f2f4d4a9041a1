#pragma once

#include <filesystem>
#include <memory>

#include "core/guard/figure.hpp"
#include "core/text/phrase_table.hpp"

namespace re2 {
class RE2;
}

namespace countersign {

enum class numeral_role { value, multiplier, adjustment, point, joiner };

struct numeral {
    numeral_role role = numeral_role::value;
    double value = 0;
};

struct unit_word {
    figure_kind kind = figure_kind::quantity;
    std::string unit;
    double factor = 1;
};

// Lists of words with one meaning each, named as in the packs.
BOOST_DEFINE_ENUM_CLASS(word_list, ambiguous, articles, weak_units, idioms, range_words, halves,
                        ordinal_endings, date_fillers, mornings, evenings, price_words, karat_words,
                        offer_claims, stock_claims, negations, risk_words, stop_words, number_labels,
                        price_talk, deferrals, time_promises, delivery_words, absolute_claims,
                        harmless_claims, clause_words, period_starts, period_ends)

// The words that figures and claims are made of, from every pack's figures.yaml. Throws input_error.
struct lexicon {
    explicit lexicon(const std::filesystem::path& instance);

    const phrase_set& words(word_list name) const { return lists[static_cast<std::size_t>(name)]; }

    phrase_table<numeral> numerals;
    phrase_table<unit_word> units;     // after a number
    phrase_table<unit_word> prefixes;  // before one
    phrase_table<int> months;
    phrase_table<figure_kind> fixed;  // figures with no number in them, such as "noon"
    std::vector<phrase_set> lists;
    std::shared_ptr<const re2::RE2> offers;  // over folded text
    // Patterns for a brief, which few shops use, so they are compiled only then.
    std::string asides;
    std::string private_remarks;
};

}  // namespace countersign
