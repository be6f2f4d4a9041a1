#include "core/rates/rates.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cmath>

#include "core/audit/log.hpp"
#include "core/drafting/drafts.hpp"
#include "core/guard/scanner.hpp"
#include "core/store/conversations.hpp"
#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr double largest_unconfirmed_change = 0.2;
constexpr std::size_t max_rates = 30;
constexpr std::size_t max_unit_characters = 32;
// More than this go to the drafter, so that the writer is not held up.
constexpr std::size_t redrafted_at_once = 100;

std::optional<double> value_of_rate(const txn& tx, const std::string& typed) {
    static const RE2 grouped(R"((?:\pN{1,12}|\pN{1,3}(?:,\pN{2,3}){0,3},\pN{3})(?:\.\pN{1,6})?)");
    const auto figures = scan_figures(*tx.shop.lexicon, typed);
    return RE2::FullMatch(fold(typed), grouped) && figures.size() == 1 && figures.front().value > 0
               ? std::optional(figures.front().value)
               : std::nullopt;
}

std::optional<rate> rate_named(const std::vector<rate>& rates, const std::string& name) {
    const auto found = std::find_if(rates.begin(), rates.end(),
                                    [&](const rate& one) { return fold(one.name) == fold(name); });
    return found == rates.end() ? std::nullopt : std::optional(*found);
}

rate record_rate(txn& tx, const actor& by, rate changed, bool confirmed) {
    changed.set_by = by.person.id;
    changed.set_at = tx.now;
    changed.id = store::add_rate(tx.db, changed);
    audit(tx, audit_kind::rate_set, std::nullopt,
          {{"rate", changed.id},
           {"name", changed.name},
           {"value", changed.value},
           {"unit", changed.unit},
           {"confirmed", confirmed}},
          &by);
    std::size_t count = 0;
    for (const auto id : store::conversations_awaiting(tx.db, rates_ref)) {
        ++count > redrafted_at_once ? request_draft(tx, id)
                                    : redraft(tx, store::find_conversation(tx.db, id).value());
    }
    return changed;
}

std::string label_of(const style_card& style, std::string name) {
    if (style.rate_labels.contains(name)) {
        return style.rate_labels.at(name);
    }
    std::replace(name.begin(), name.end(), '_', ' ');
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

}  // namespace

result<rate> set_rate(txn& tx, const actor& by, rate wanted, bool confirmed) {
    static const RE2 valid_name(R"([\pL\pN][\pL\pM\pN_-]*)");
    wanted.value = trim(wanted.value);
    wanted.unit = trim(wanted.unit);
    const auto value = value_of_rate(tx, wanted.value);
    const auto current = store::current_rates(tx.db);
    const auto before = rate_named(current, wanted.name);
    if (wanted.name.size() > 64 || !RE2::FullMatch(wanted.name, valid_name)) {
        return problem{refusal::unacceptable,
                       "A rate's name takes letters, digits, `_` and `-`, such as gold_22k."};
    }
    if (!value) {
        return problem{
            refusal::unacceptable,
            "`value` must be a number above zero, such as 7,250 or 7250.50. The currency goes in `unit`."};
    }
    if (wanted.unit.empty() || count_characters(wanted.unit) > max_unit_characters ||
        RE2::PartialMatch(wanted.unit, R"(\p{Cc}|\p{Cf})")) {
        return problem{
            refusal::unacceptable,
            fmt::format("`unit` takes 1 to {} characters on one line, such as INR/g.", max_unit_characters)};
    }
    if (!before && current.size() >= max_rates) {
        return problem{refusal::unacceptable,
                       fmt::format("There are already {} rates. Retire one first.", max_rates)};
    }
    if (before && !confirmed &&
        (before->unit != wanted.unit || std::abs(*value / value_of_rate(tx, before->value).value() - 1) >
                                            largest_unconfirmed_change + 1e-9)) {
        return problem{refusal::conflict,
                       fmt::format("From {} {} to {} {} is a jump of over 20%, or another unit. If it is "
                                   "right, repeat with \"confirm\": true.",
                                   before->value, before->unit, wanted.value, wanted.unit),
                       "", "confirm"};
    }
    wanted.name = before ? before->name : wanted.name;
    return record_rate(tx, by, std::move(wanted), confirmed);
}

result<void> retire_rate(txn& tx, const actor& by, const std::string& name) {
    const auto current = rate_named(store::current_rates(tx.db), name);
    if (!current) {
        return problem{refusal::not_found, "There is no such rate."};
    }
    record_rate(tx, by, {.name = current->name}, false);
    return {};
}

bool is_fresh(const txn& tx, const rate& shown) { return tx.now - shown.set_at < tx.shop.rate_max_age; }

std::string line_of(const shop& business, const rate& shown) {
    return fmt::format("{}: {} {} ({})", label_of(*business.style, shown.name), shown.value, shown.unit,
                       business.calendar.describe(shown.set_at));
}

std::vector<source> rate_sources(txn& tx) {
    std::vector<source> sources;
    for (const auto& shown : store::current_rates(tx.db)) {
        if (is_fresh(tx, shown)) {
            sources.push_back({.type = source_type::rate,
                               .ref = fmt::format("rate:{}", shown.id),
                               .id = shown.name,
                               .text = line_of(tx.shop, shown)});
        }
    }
    return sources;
}

}  // namespace countersign
