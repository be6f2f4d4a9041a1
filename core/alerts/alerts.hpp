#pragma once

#include "core/conversation/shop.hpp"
#include "core/store/alerts.hpp"

namespace countersign {

// Queues an alert for each target of the group. If the group has none, every target gets an admin's alert.
void raise_alert(txn& tx, alert_group group, alert_kind kind, const std::string& text,
                 std::optional<row_id> conversation_id = std::nullopt);

void alert_team(txn& tx, const escalation& active, alert_kind kind);

// When an escalation that has just begun to wait should be raised again. Nothing if nobody would hear.
std::optional<instant> first_reminder(txn& tx, row_id conversation_id);

// Raises unclaimed escalations again, and stale rates at opening time.
void raise_due_alerts(txn& tx);

// Text that cannot ping, link, format or pose as another line of an alert.
std::string make_inert(std::string_view text, std::size_t max_characters);

// An alert as staff read it.
struct alert_text {
    alert queued;
    std::string link;
    std::string customer_words;  // inert
};

std::vector<alert_text> read_alerts(txn& tx, const std::string& target, std::int64_t limit,
                                    const std::string& public_url);

}  // namespace countersign
