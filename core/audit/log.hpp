#pragma once

#include "core/base/json.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(audit_kind, user_added, token_issued, signed_in, signed_out, message_received,
                        escalation_opened, escalation_renewed, escalation_ended, conversation_closed,
                        draft_prepared, draft_written, draft_withdrawn, draft_rejected, approved, recalled,
                        send_attempted, send_outcome, status_received, draft_blocked, escalation_assigned,
                        route_corrected, rate_set, knowledge_changed, knowledge_confirmed, sent_outside,
                        outcome_settled, channel_paused, channel_resumed, identity_changed,
                        conversations_merged, opt_out_changed, erased, user_changed, password_changed,
                        totp_changed, token_revoked, sign_in_failed, note_added, file_changed,
                        settings_changed, checkpoint, exported, restored, hold_placed, hold_released,
                        erasure_deferred, promise_flagged)

// Appends to the chain inside the caller's transaction, and gives the entry's number. `details` must
// hold no customer data, only salted digests of it. Without `by`, the software acted.
row_id audit(store::connection& db, instant now, audit_kind kind, std::optional<row_id> conversation_id,
             const json& details, const actor* by = nullptr);

inline row_id audit(txn& tx, audit_kind kind, std::optional<row_id> conversation_id, const json& details,
                    const actor* by = nullptr) {
    tx.changed.note(conversation_id);
    return audit(tx.db, tx.now, kind, conversation_id, details, by);
}

std::string entry_text(row_id seq, std::string_view at, audit_kind kind, const actor* by,
                       std::optional<row_id> conversation_id, const json& details);
bytes chain_hash(const bytes& previous, std::string_view entry);

// Binds an approval to its recipient without naming them.
bytes recipient_digest(const draft& approved, const std::string& channel, const approval& given);

// Binds a draft to the questions that it answers, its sources as they stood, and its findings.
std::string basis_digest(const draft& written);

}  // namespace countersign
