#include <algorithm>
#include <array>
#include <cmath>

#include "core/guard/figure_reader.hpp"

namespace countersign {
namespace {

// Units that the packs name and that mean more than a label.
constexpr std::string_view thousands_or_karat = "k";
constexpr std::string_view tenths_of_price = "zhe";

bool nearly_equal(double left, double right) {
    return std::abs(left - right) <= 1e-9 * std::abs(left) + 1e-12;
}

void apply_unit(figure& amount, const unit_word& unit) {
    amount.kind = unit.kind;
    amount.unit = unit.unit;
    amount.value *= unit.factor;
    amount.upper *= unit.factor;
    if (unit.unit == tenths_of_price) {
        amount.value = 100 - (amount.value < 10 ? amount.value * 10 : amount.value);
        amount.unit = "%";
        amount.is_discount = true;
    }
}

}  // namespace

double figure::yearless_value() const { return kind == figure_kind::date ? std::fmod(value, 10'000) : value; }

bool figure::is_supported_by(const figure& source) const {
    const auto given = value == yearless_value() ? source.yearless_value() : source.value;
    const bool same_unit = unit == source.unit || (kind == figure_kind::money && unit.empty());
    return kind == source.kind && same_unit && is_discount == source.is_discount &&
           nearly_equal(value, given) && nearly_equal(upper, source.upper);
}

std::optional<figure> figure_reader::read(std::size_t at) const {
    if (tokens_[at].type == token_type::mark) {
        return read_prefixed(at);
    }
    std::optional<figure> longest;
    if (const auto fixed = words_.fixed.longest_at(tokens_, at)) {
        longest = {.kind = *fixed.meaning,
                   .begin = at,
                   .end = fixed.end,
                   .unit = {tokens_[at].text.begin(), tokens_[fixed.end - 1].text.end()}};
    }
    for (auto& found : std::array{read_date(at), read_time(at), read_prefixed(at), read_amount(at)}) {
        if (found && (!longest || found->end > longest->end)) {
            longest = found;
        }
    }
    return longest;
}

std::optional<std::size_t> figure_reader::after_unit(std::size_t at, std::string_view unit) const {
    const auto found = words_.units.longest_at(tokens_, at);
    return found && found->unit == unit ? std::optional(found.end) : std::nullopt;
}

std::optional<figure> figure_reader::read_prefixed(std::size_t at) const {
    const auto prefix = words_.prefixes.longest_at(tokens_, at);
    if (!prefix) {
        return std::nullopt;
    }
    auto next = skip_mark(skip_mark(prefix.end, "."), ":");
    next = skip_mark(skip_mark(next, "\n"), "\n");
    const auto count = next < tokens_.size() ? number_at(next) : std::nullopt;
    if (!count || skip(word_list::articles, next) >= count->end ||
        skip(word_list::idioms, next) > count->end) {
        return std::nullopt;
    }
    figure amount{.begin = at, .end = count->end, .value = count->value};
    if (const auto upper = read_upper_bound(*count)) {
        amount.upper = upper->value;
        amount.end = upper->end;
    }
    // The second sign of "₹150 ₹200" is the next amount's.
    const bool another_begins = amount.end + 1 < tokens_.size() &&
                                tokens_[amount.end].text == tokens_[at].text &&
                                tokens_[amount.end + 1].type == token_type::digits;
    if (const auto suffix = words_.units.longest_at(tokens_, amount.end);
        suffix && suffix->kind == prefix->kind && !another_begins) {
        amount.value *= suffix->factor;
        amount.upper *= suffix->factor;
        amount.end = suffix.end;
    }
    apply_unit(amount, *prefix.meaning);
    return amount;
}

std::optional<number> figure_reader::read_upper_bound(const number& lower) const {
    const bool dash = lower.end < tokens_.size() && tokens_[lower.end].type == token_type::mark &&
                      std::string_view("-–—~").find(tokens_[lower.end].text) != std::string_view::npos;
    const auto next = dash ? lower.end + 1 : skip(word_list::range_words, lower.end);
    auto upper = next > lower.end && next < tokens_.size() ? number_at(next) : std::nullopt;
    return upper && upper->value > lower.value ? upper : std::nullopt;
}

// "One" and "a" are articles as often as numbers, and some units are ordinary words.
bool figure_reader::pairs_with_unit(const number& count, std::size_t at, std::size_t unit_at) const {
    const auto unit = words_.units.longest_at(tokens_, unit_at);
    const bool weak_unit = skip(word_list::weak_units, unit_at) >= unit.end;
    if (unit->kind == figure_kind::date || unit->kind == figure_kind::time) {
        return false;
    }
    if (skip(word_list::articles, at) >= count.end) {
        return !weak_unit && unit->kind != figure_kind::quantity;
    }
    if (unit->kind == figure_kind::money && unit.end < tokens_.size() && number_at(unit.end)) {
        return true;
    }
    return !count.ambiguous || !weak_unit || (count.value > 1 && tokens_[at].type == token_type::han);
}

// "1 hour 30 minutes", "一斤半", "三块五".
void figure_reader::take_smaller_units(figure& amount) const {
    const auto factor = words_.units.longest_at(tokens_, amount.end - 1);
    if (const auto half = skip(word_list::halves, amount.end); half > amount.end) {
        amount.value += 0.5 * (factor ? factor->factor : 1);
        amount.end = half;
    } else if (const auto rest = amount.end < tokens_.size() ? number_at(amount.end) : std::nullopt) {
        const auto unit = words_.units.longest_at(tokens_, rest->end);
        // The 一 of "359元一束" means "for one".
        const bool counts_something =
            rest->value == 1 && rest->end < tokens_.size() && tokens_[rest->end].type == token_type::han;
        if (unit && unit->unit == amount.unit && factor && unit->factor < factor->factor) {
            amount.value += rest->value * unit->factor;
            amount.end = unit.end;
        } else if (!unit && amount.kind == figure_kind::money && tokens_[amount.end].glued &&
                   rest->value < 10 && !counts_something) {
            amount.value += rest->value / 10;
            amount.end = rest->end;
        }
    }
}

// Numbers are spelt in more ways than any list holds, so a currency after an unknown word counts too.
std::optional<figure> figure_reader::read_unknown_amount(std::size_t at) const {
    const auto unit = words_.units.longest_at(tokens_, at + 1);
    if (!unit || unit->kind != figure_kind::money || unit->factor != 1 ||
        tokens_[at].type != token_type::word || tokens_[at + 1].type != token_type::word ||
        skip(word_list::weak_units, at + 1) > at + 1 || skip(word_list::stop_words, at) > at ||
        read_prefixed(at + 1)) {
        return std::nullopt;
    }
    return figure{.kind = figure_kind::money, .begin = at, .end = unit.end, .value = NAN, .unit = unit->unit};
}

std::optional<figure> figure_reader::read_amount(std::size_t at) const {
    const auto count = number_at(at);
    if (!count) {
        return read_unknown_amount(at);
    }
    figure amount{.begin = at, .end = count->end, .value = count->value};
    if (const auto upper = read_upper_bound(*count);
        upper && (count->in_digits || words_.units.longest_at(tokens_, upper->end))) {
        amount.upper = upper->value;
        amount.end = upper->end;
    }
    // "Half a kilo".
    const auto unit_at =
        count->value == 0.5 ? skip(word_list::articles, amount.end) : skip_mark(amount.end, "\n");
    const auto unit = words_.units.longest_at(tokens_, unit_at);
    if (!unit || !pairs_with_unit(*count, at, unit_at)) {
        amount.kind = count->scaled ? figure_kind::money : figure_kind::number;
        return count->ambiguous || skip(word_list::articles, at) >= count->end ? std::nullopt
                                                                               : std::optional(amount);
    }
    amount.end = unit.end;
    if (unit->unit == thousands_or_karat) {
        const bool of_gold = skip(word_list::karat_words, unit.end) > unit.end ||
                             (at > 0 && skip(word_list::karat_words, at - 1) == at);
        constexpr std::array karats{9.0, 10.0, 14.0, 18.0, 22.0, 24.0};
        if (of_gold && std::ranges::count(karats, amount.value) > 0) {
            apply_unit(amount, {figure_kind::quantity, "karat"});
            return amount;
        }
    }
    apply_unit(amount, *unit.meaning);
    if (amount.kind == figure_kind::money && unit->factor > 1) {
        // "5k", "1.5L": the currency, if any, follows.
        const auto currency = words_.units.longest_at(tokens_, amount.end);
        const bool named = currency && currency->kind == figure_kind::money;
        amount.unit = named ? currency->unit : "";
        amount.end = named ? currency.end : amount.end;
    } else {
        take_smaller_units(amount);
    }
    return amount;
}

}  // namespace countersign
