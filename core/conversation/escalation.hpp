#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// Stores and audits it, but alerts nobody.
escalation open_escalation(txn& tx, escalation opened);
bool is_with_sales(txn& tx, row_id conversation_id);

// Makes sure that people see the conversation. It never lowers an escalation: sales stays sales.
void escalate(txn& tx, row_id conversation_id, team owner, const std::string& reason,
              std::optional<row_id> assignee_id = std::nullopt);

// A reply was approved. Once nothing waits for a team, the silent hours start.
void note_reply(txn& tx, escalation active, std::optional<row_id> person_id);

// The customer wrote something that needs no team, which restarts the silent hours.
void note_customer_activity(txn& tx, escalation active);

void end_escalation(txn& tx, escalation active, std::string_view why, const actor* by = nullptr);

BOOST_DEFINE_ENUM_CLASS(closing, resolved, no_reply_needed)

// Ends the escalation, withdraws the pending draft and closes every open message.
// With `seen`, refuses if the customer has written since that message.
result<void> close_conversation(txn& tx, const actor& by, row_id conversation_id, closing why,
                                std::optional<row_id> seen);

result<conversation> require_conversation(txn& tx, row_id id);
result<conversation> require_unerased(txn& tx, row_id id);
result<void> require_nothing_newer(txn& tx, row_id conversation_id, row_id seen);

}  // namespace countersign
