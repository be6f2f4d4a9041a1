#include "core/approval/approve.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/conversations.hpp"
#include "core/store/outbox.hpp"
#include "tests/simulation/world.hpp"

namespace countersign::simulation {

void world::person_edits() {
    transact([&](txn& tx) {
        return write_draft(tx, staff_[roll(3)], 1 + static_cast<row_id>(roll(8)),
                           roll(2) == 0 ? "Do come by." : "It is ₹500.")
            .has_value();
    });
}

void world::person_approves() {
    const auto shown = some_draft(false);
    if (!shown) {
        return;
    }
    const auto& by = any_of(staff_);
    const auto chat = store::find_conversation(db_, shown->conversation_id).value();
    const auto seen =
        db_.one<row_id>("SELECT max(id) FROM messages WHERE conversation_id = ? AND direction = 'in'",
                        chat.id)
            .value();
    outbox_entry queued;
    if (!transact([&](txn& tx) { return queued = approve(tx, by, shown->id, seen, true).value(), true; }) ||
        consents_.contains(queued.approval_id)) {
        return;
    }
    if (by.person.role == role::auditor || shown->state != draft_state::pending) {
        throw broken_promise(1, "an auditor approved, or the draft was no longer pending");
    }
    consents_[queued.approval_id] = {shown->text, chat.phone + chat.user_id};
}

void world::person_recalls() {
    if (const auto shown = some_draft(true);
        shown && transact([&](txn& tx) { return recall(tx, staff_[0], shown->id).has_value(); })) {
        const auto id = store::approval_of_draft(db_, shown->id).value().id;
        if (delivered_.contains(id)) {
            throw broken_promise(4, "a message that had arrived was recalled, and so offered again");
        }
        consents_.at(id).recalled = true;
    }
}

void world::person_rejects() {
    if (const auto shown = some_draft(false)) {
        transact([&](txn& tx) { return reject_draft(tx, staff_[roll(3)], shown->id, "no").has_value(); });
    }
}

void world::person_settles() {
    if (const auto id = db_.one<row_id>("SELECT message_id FROM outbox WHERE state = 'unknown'")) {
        transact([&](txn& tx) { return settle_unknown(tx, staff_[0], *id, roll(2) == 0).has_value(); });
    }
}

void world::person_resolves() {
    transact([&](txn& tx) {
        return close_conversation(tx, staff_[0], 1 + static_cast<row_id>(roll(8)), closing::resolved,
                                  std::nullopt)
            .has_value();
    });
}

void world::admin_erases() {
    transact(
        [&](txn& tx) { return erase_customer(tx, staff_[0], 1 + static_cast<row_id>(roll(8))).has_value(); });
}

}  // namespace countersign::simulation
