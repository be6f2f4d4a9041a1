#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

// Who sees to a conversation. One that was not escalated becomes so, quietly.
namespace countersign {

// With no name, the caller claims it, unless someone else already has.
result<void> assign_conversation(txn& tx, const actor& by, row_id conversation_id, const std::string& name);

result<void> transfer_conversation(txn& tx, const actor& by, row_id conversation_id, team to);

// Ends a sales escalation and gives its open messages to the front desk, unless one of them, `spared` aside,
// is a price question.
bool take_from_sales(txn& tx, const actor& by, const escalation& active, std::string_view why,
                     row_id spared = 0);

}  // namespace countersign
