#include "core/reports/daily_alerts.hpp"

#include <fmt/core.h>

#include "core/reports/reports.hpp"
#include "core/store/drafts.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_named = 10;

// A heading, then the first of the drafts, each with its link.
void list_drafts(std::vector<due_alert>& alerts, alert_group group, alert_kind kind,
                 const std::vector<draft>& drafts, std::string_view what) {
    if (!drafts.empty()) {
        alerts.push_back({group, kind, fmt::format("Drafts {}: {}.", what, drafts.size())});
    }
    for (std::size_t index = 0; index < std::min(drafts.size(), max_named); ++index) {
        alerts.push_back({group, kind, fmt::format("{} of {} {}", index + 1, drafts.size(), what),
                          drafts[index].conversation_id});
    }
}

// Weeks run back from yesterday, and the question is put on Mondays, so a fall is reported once a week.
std::optional<due_alert> falling_first_pass(txn& tx, cctz::civil_day today) {
    constexpr int least_drafts = 10;
    std::vector<double> rates;
    for (int weeks_ago = 3; weeks_ago > 0 && cctz::get_weekday(today) == cctz::weekday::monday; --weeks_ago) {
        const auto first = today - 7L * weeks_ago;
        const auto week = quality_report(tx, report_scope::of_days(tx.shop.calendar, first, first + 6));
        if (week["drafts_approved"] >= least_drafts) {
            rates.push_back(week["first_pass_rate"].get<double>() * 100);
        }
    }
    if (rates.size() < 3 || rates[1] >= rates[0] || rates[2] >= rates[1]) {
        return std::nullopt;
    }
    return due_alert{alert_group::admin, alert_kind::first_pass_falling,
                     fmt::format("The share of drafts approved untouched has fallen two weeks running: "
                                 "{:.0f}%, {:.0f}%, {:.0f}%. See what to teach it next.",
                                 rates[0], rates[1], rates[2])};
}

std::vector<due_alert> morning_alerts(txn& tx, cctz::civil_day today) {
    std::vector<due_alert> alerts;
    auto drafts = store::pending_drafts_since(tx.db, tx.shop.calendar.at(today - 1, tx.shop.evening));
    std::ranges::sort(drafts, {}, [](const draft& one) { return std::pair(one.answers_price, one.id); });
    const auto for_sales = std::ranges::find_if(drafts, &draft::answers_price);
    list_drafts(alerts, alert_group::front_desk, alert_kind::overnight_drafts, {drafts.begin(), for_sales},
                "waiting from overnight");
    list_drafts(alerts, alert_group::sales, alert_kind::overnight_drafts, {for_sales, drafts.end()},
                "waiting for sales from overnight");
    if (auto fall = falling_first_pass(tx, today)) {
        alerts.push_back(std::move(*fall));
    }
    return alerts;
}

std::vector<due_alert> evening_alerts(txn& tx, cctz::civil_day today) {
    std::vector<due_alert> alerts;
    if (const auto counts =
            digest_report(tx, report_scope::of_days(tx.shop.calendar, today, today))["counts"];
        counts["messages"] > 0) {
        alerts.push_back(
            {alert_group::admin, alert_kind::digest,
             fmt::format(
                 "Today's digest. Customers: {}. Asked about price: {}. Complained: {}. Still open: {}.",
                 text_member(counts, "conversations"), text_member(counts, "price"),
                 text_member(counts, "complaints"), text_member(counts, "open"))});
    }
    std::vector<draft> blocked;
    for (const auto id : store::blocked_between(tx.db, {tx.shop.calendar.at(today - 1, tx.shop.evening),
                                                        tx.shop.calendar.at(today, tx.shop.evening)})) {
        blocked.push_back(store::find_draft(tx.db, id).value());
    }
    list_drafts(alerts, alert_group::admin, alert_kind::blocked_drafts, blocked, "blocked today");
    return alerts;
}

}  // namespace

daily_alerts daily_alerts::due(txn& tx) {
    const auto today = tx.shop.calendar.day_of(tx.now);
    for (const auto& [chore, time, work_out] : {std::tuple("morning", tx.shop.morning, &morning_alerts),
                                                {"evening", tx.shop.evening, &evening_alerts}}) {
        const auto due_at = tx.shop.calendar.at(today, time);
        // A first start only begins the count.
        if (const auto last = store::chore_done_at(tx.db, chore);
            !last || (*last < due_at && due_at <= tx.now)) {
            return {chore, last ? work_out(tx, today) : std::vector<due_alert>()};
        }
    }
    return {};
}

void daily_alerts::raise(txn& tx) const {
    store::mark_chore_done(tx.db, chore, tx.now);
    for (const auto& [group, kind, text, conversation_id] : alerts) {
        raise_alert(tx, group, kind, text, conversation_id);
    }
}

}  // namespace countersign
