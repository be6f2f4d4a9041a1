#include "core/reports/reports.hpp"

#include "core/store/accounts.hpp"

namespace countersign {
namespace {

struct escalation_tally {
    std::int64_t count = 0;
    std::int64_t windows_missed = 0;
    std::vector<std::int32_t> claims;
    std::vector<std::int32_t> replies;

    void add(const store::escalation_measures& one, bool missed) {
        ++count;
        windows_missed += missed ? 1 : 0;
        for (const auto& [list, seconds] :
             {std::pair(&claims, one.claimed_after), {&replies, one.replied_after}}) {
            if (seconds >= 0) {
                list->push_back(static_cast<std::int32_t>(seconds));
            }
        }
    }

    json describe(json about) {
        const auto describe_spread = [](std::vector<std::int32_t>& values) {
            const auto [median, percentile_90] = spread_of(values);
            return json{{"median", median}, {"p90", percentile_90}};
        };
        about.update({{"count", count},
                      {"windows_missed", windows_missed},
                      {"claim_seconds", describe_spread(claims)},
                      {"reply_seconds", describe_spread(replies)}});
        return about;
    }
};

json by_falling_count(json rows) {
    std::sort(rows.begin(), rows.end(), [](const json& left, const json& right) {
        return std::tie(right["count"], left) < std::tie(left["count"], right);
    });
    return rows;
}

}  // namespace

json escalation_report(txn& tx, const report_scope& scope) {
    using quarter_hour = std::chrono::duration<std::int64_t, std::ratio<900>>;
    escalation_tally whole;
    std::map<std::string, escalation_tally> reasons;
    std::map<row_id, escalation_tally> people;
    std::array<std::int64_t, 24> hours{};
    // Asking the time zone once for each quarter of an hour is enough.
    instant quarter;
    int hour = 0;
    store::each_escalation(tx.db, scope.filter, tx.now, [&](const store::escalation_measures& one) {
        const auto* rules = one.channel.empty() ? nullptr : tx.shop.rules_of(one.channel);
        const bool missed = rules && std::chrono::seconds(one.unanswered_for) >= rules->reply_window;
        whole.add(one, missed);
        reasons[one.reason].add(one, missed);
        if (one.assignee_id != 0) {
            people[one.assignee_id].add(one, missed);
        }
        if (const instant own = std::chrono::floor<quarter_hour>(one.opened_at);
            std::exchange(quarter, own) != own) {
            hour = tx.shop.calendar.time_of(own).hour();
        }
        ++hours.at(hour);
    });
    auto report = whole.describe(report_heading(scope));
    auto items = json::array();
    for (auto& [reason, tally] : reasons) {
        items.push_back(tally.describe({{"reason", reason}}));
    }
    auto handlers = json::array();
    for (auto& [id, tally] : people) {
        handlers.push_back(tally.describe({{"name", store::load_user(tx.db, id).name}}));
    }
    for (std::size_t index = 0; index < hours.size(); ++index) {
        report["hours"].push_back({{"hour", index}, {"count", hours.at(index)}});
    }
    report.update({{"items", by_falling_count(std::move(items))},
                   {"next", nullptr},
                   {"people", by_falling_count(std::move(handlers))}});
    return report;
}

}  // namespace countersign
