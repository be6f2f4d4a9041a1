#pragma once

#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/reports.hpp"

// docs/reports.md defines each figure.
namespace countersign {

// As a person gives it. Empty members take their defaults: the last 30 days, and everyone.
struct report_request {
    std::string from;
    std::string until;
    std::string channel;
    std::string team;
    std::string person;
};

struct report_scope {
    cctz::civil_day first_day;
    cctz::civil_day last_day;
    report_filter filter;

    static report_scope of_days(const calendar& days, cctz::civil_day first, cctz::civil_day last) {
        return {first, last, {days.start_of(first), days.start_of(last + 1)}};
    }
};

result<report_scope> scope_of(txn& tx, const report_request& asked, int usual_days);

// Each begins with the period.
json report_heading(const report_scope& scope);

json quality_report(txn& tx, const report_scope& scope);
json escalation_report(txn& tx, const report_scope& scope);
json usage_report(txn& tx, const report_scope& scope);
json digest_report(txn& tx, const report_scope& scope);
// The digest's `asked` list alone.
std::vector<store::arrival> first_to_ask(txn& tx, const report_scope& scope);

struct spread {
    std::optional<double> median;
    std::optional<std::int32_t> percentile_90;
};

// Empty without values. It reorders them.
spread spread_of(std::vector<std::int32_t>& values);
json share(std::int64_t part, std::int64_t whole);

// Its single figures, then each of its lists as a table.
std::string report_as_csv(const json& report, const calendar& local);

}  // namespace countersign
