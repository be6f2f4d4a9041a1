#pragma once

#include "core/conversation/records.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(alert_kind, escalation, reminder, window_closing, stale_rates, knowledge_review,
                        knowledge_fault, style_drift, channel_paused, downloads_failing, checkpoint,
                        audit_fault, wrong_promise, first_pass_falling, overnight_drafts, blocked_drafts,
                        digest, test)

struct alert {
    row_id id = 0;
    std::string target;
    alert_kind kind = alert_kind::test;
    std::optional<row_id> conversation_id;
    std::string text;  // ours, never a customer's
    instant at;
};

namespace store {

class connection;

void add_alert(connection& db, const alert& added);
std::vector<alert> oldest_alerts(connection& db, const std::string& target, std::int64_t limit);
std::int64_t count_alerts(connection& db, const std::string& target);
void drop_alerts_through(connection& db, const std::string& target, row_id last);
void drop_alerts_before(connection& db, instant oldest_kept);

std::optional<instant> chore_done_at(connection& db, const std::string& name);
void mark_chore_done(connection& db, const std::string& name, instant now);

}  // namespace store
}  // namespace countersign
