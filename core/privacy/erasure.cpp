#include "core/privacy/erasure.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/alerts.hpp"
#include "core/store/customers.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"

namespace countersign {

result<void> erase_customer(txn& tx, row_id conversation_id, std::string_view why, const actor* by) {
    if (const auto chat = require_conversation(tx, conversation_id); !chat) {
        return chat.error();
    }
    if (const auto pending = store::pending_draft(tx.db, conversation_id)) {
        withdraw_draft(tx, *pending);
    }
    if (const auto active = store::active_escalation(tx.db, conversation_id, tx.now)) {
        end_escalation(tx, *active, "erased", by);
    }
    store::erase_conversation(tx.db, conversation_id);
    store::mark_chore_done(tx.db, erasure_chore, tx.now);
    audit(tx, audit_kind::erased, conversation_id, {{"why", why}}, by);
    tx.queued_work = true;
    return {};
}

}  // namespace countersign
