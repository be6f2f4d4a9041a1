#pragma once

#include "core/reports/reports.hpp"

namespace countersign {

// What to teach it next: unanswered questions, blocked drafts and the most edited answers.
json teaching_report(txn& tx, const report_scope& scope);

// Every report, by name.
BOOST_DEFINE_ENUM_CLASS(report_kind, quality, escalations, teaching, usage, digest)
result<json> make_report(txn& tx, report_kind kind, const report_request& asked);

}  // namespace countersign
