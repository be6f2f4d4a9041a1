#include "core/reports/reports.hpp"

namespace countersign {
namespace {

json describe_use(json about, const model_use& used) {
    about.update({{"model_calls", used.calls},
                  {"timeouts", used.timeouts},
                  {"failures", used.failures},
                  {"cache_hits", used.cached},
                  {"cache_hit_rate", share(used.cached, used.requests)}});
    return about;
}

}  // namespace

json usage_report(txn& tx, const report_scope& scope) {
    auto report =
        describe_use(report_heading(scope), store::sum_model_use(tx.db, scope.filter, std::nullopt));
    for_each_name<model_purpose>([&](model_purpose purpose, std::string_view name) {
        report["purposes"].push_back(
            describe_use({{"name", name}}, store::sum_model_use(tx.db, scope.filter, purpose)));
    });
    const cctz::civil_month month(scope.last_day);
    auto billed =
        report_scope::of_days(tx.shop.calendar, cctz::civil_day(month), cctz::civil_day(month + 1) - 1)
            .filter;
    report["month"] = to_text(cctz::civil_day(month)).substr(0, 7);
    report["billing"] = json::array();
    for (const auto& [name, rules] : tx.shop.channels) {
        if (rules.free_replies_per_month && (scope.filter.channel.empty() || scope.filter.channel == name)) {
            billed.channel = name;
            const auto [free_form, templates] = store::count_delivered(tx.db, billed);
            report["billing"].push_back(
                {{"name", name},
                 {"replies", free_form},
                 {"templates", templates},
                 {"free", *rules.free_replies_per_month},
                 {"billable",
                  std::max<std::int64_t>(0, free_form - *rules.free_replies_per_month) + templates}});
        }
    }
    return report;
}

}  // namespace countersign
