#include "core/privacy/erasure.hpp"

#include "core/approval/approve.hpp"
#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/alerts.hpp"
#include "core/store/customers.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

// WeChat gives up on a delivery within a minute.
constexpr std::chrono::hours departure_life(1);

}  // namespace

void erase_texts(txn& tx, row_id conversation_id, const store::text_rows& rows, std::string_view why,
                 const actor* by) {
    store::erase_texts(tx.db, rows);
    store::mark_chore_done(tx.db, erasure_chore, tx.now);
    audit(tx, audit_kind::erased, conversation_id,
          {{"why", why}, {"messages", rows.messages}, {"drafts", rows.drafts}}, by);
    tx.queued_work = true;
}

result<void> erase_customer(txn& tx, row_id conversation_id, std::string_view why, const actor* by) {
    const auto chat = require_conversation(tx, conversation_id);
    if (!chat) {
        return chat.error();
    }
    if (chat->scope == merged_scope) {
        return problem{refusal::conflict,
                       "This conversation was merged into the customer's earlier one. Erase that one."};
    }
    if (const auto pending = store::pending_draft(tx.db, conversation_id)) {
        withdraw_draft(tx, *pending);
    }
    if (const auto active = store::active_escalation(tx.db, conversation_id, tx.now)) {
        end_escalation(tx, *active, "erased", by);
    }
    for (auto& queued : store::queued_sends(tx.db, conversation_id)) {
        mark_recalled(tx, queued, store::load_approval(tx.db, queued.approval_id).draft_id, by);
    }
    store::erase_identity(tx.db, conversation_id);
    erase_texts(tx, conversation_id, store::texts_of(tx.db, conversation_id), why, by);
    return {};
}

void erase_unsubscriber(txn& tx, row_id conversation_id, const inbound_message& notice) {
    erase_customer(tx, conversation_id, "unsubscribed").value();
    const auto salt = new_salt();
    store::add_departure(tx.db,
                         {notice.sent_at, salt, salted_digest(salt, notice.channel + '\n' + notice.user_id)},
                         notice.sent_at - departure_life);
}

bool has_left_since(txn& tx, const inbound_message& content) {
    if (content.user_id.empty()) {
        return false;
    }
    // Times are whole seconds. Within the unsubscribe's own, only a follow can have come after it.
    const bool may_be_return = content.kind == message_kind::event && content.opens == opening::brief_window;
    const auto later =
        store::departures_after(tx.db, content.sent_at - std::chrono::milliseconds(may_be_return ? 0 : 1));
    return std::any_of(later.begin(), later.end(), [&](const store::departure& one) {
        return one.digest == salted_digest(one.salt, content.channel + '\n' + content.user_id);
    });
}

}  // namespace countersign
