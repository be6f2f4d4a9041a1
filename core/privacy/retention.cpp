#include "core/privacy/retention.hpp"

#include <fmt/core.h>

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/drafts.hpp"
#include "core/store/retention.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

result<void> place_hold(txn& tx, const actor& by, row_id conversation_id, const std::string& reason) {
    constexpr std::size_t max_characters = 500;
    require_unerased(tx, conversation_id).value();
    if (trim(reason).empty() || count_characters(reason) > max_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("A hold needs a reason of up to {} characters.", max_characters)};
    }
    auto placed = store::find_hold(tx.db, conversation_id).value_or(hold{conversation_id, "", tx.now});
    placed.reason = reason;
    store::save_hold(tx.db, placed);
    audit(tx, audit_kind::hold_placed, conversation_id, json::object(), &by);
    return {};
}

result<void> release_hold(txn& tx, const actor& by, row_id conversation_id) {
    const auto placed = store::find_hold(tx.db, conversation_id);
    if (!placed) {
        return problem{refusal::not_found, "This conversation is under no hold."};
    }
    store::drop_hold(tx.db, conversation_id);
    audit(tx, audit_kind::hold_released, conversation_id, json::object(), &by);
    const auto chat = require_conversation(tx, conversation_id).value();
    const bool came_back = placed->erasure_waits == "unsubscribed" && chat.heard_at > placed->asked_at;
    if (!placed->erasure_waits.empty() && !came_back) {
        erase_conversation(tx, chat, placed->erasure_waits, &by);
    }
    return {};
}

void expire_texts(txn& tx, row_id conversation_id, instant cutoff) {
    const auto chat = require_unerased(tx, conversation_id);
    if (!chat || store::find_hold(tx.db, conversation_id)) {
        return;
    }
    if (chat->scope != platform_scope && !store::has_writing_since(tx.db, conversation_id, cutoff)) {
        erase_conversation(tx, *chat, "retention");
        return;
    }
    if (const auto pending = store::pending_draft(tx.db, conversation_id);
        pending && pending->created_at < cutoff) {
        withdraw_draft(tx, *pending);
    }
    store::drop_annotations_before(tx.db, conversation_id, cutoff);
    expire_files(tx, conversation_id, cutoff);
    if (const auto old = store::texts_before(tx.db, conversation_id, cutoff);
        !old.messages.empty() || !old.drafts.empty()) {
        erase_texts(tx, conversation_id, old, "retention");
        redraft(tx, *chat);
    }
}

void expire_files(txn& tx, row_id conversation_id, instant cutoff) {
    if (!store::find_hold(tx.db, conversation_id) &&
        store::erase_files_before(tx.db, conversation_id, cutoff) > 0) {
        erase_texts(tx, conversation_id, {}, "file_retention");
    }
}

}  // namespace countersign
