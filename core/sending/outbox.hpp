#pragma once

#include "core/base/result.hpp"
#include "core/conversation/inbound.hpp"
#include "core/sending/approved_message.hpp"
#include "core/sending/pacer.hpp"

namespace countersign {

struct claimed_sends {
    std::vector<approved_message> messages;
    std::optional<instant> next_due;
};

// Marks due messages as in flight, at most one per customer and in the order approved. The caller sends
// them only after this has committed, so a crash can leave an unknown outcome but never a repeat.
claimed_sends claim_sends(txn& tx, const std::string& channel, std::size_t limit, pacer& pace);

// An account fault sent nothing, and no other message would get through either.
BOOST_DEFINE_ENUM_CLASS(send_verdict, accepted, not_sent, account_fault, failed, unknown)

struct send_outcome {
    send_verdict verdict = send_verdict::unknown;
    std::string cause;  // what happened and what to do; never a secret or customer data
    std::string platform_id;
    int backoff_base = 2;  // after `not_sent`, the wait is this to the power of earlier attempts, in seconds
    countersign::consequence consequence = consequence::none;
};

void record_outcome(txn& tx, row_id approval_id, const send_outcome& outcome);

// A status never moves a message backwards.
void apply_status(txn& tx, const delivery_status& status);

// A person has found out whether a message of unknown outcome arrived. If not, it is offered as a new draft.
result<void> settle_unknown(txn& tx, const actor& by, row_id message_id, bool arrived);

// The account needs fixing. Alerts the admin, once for each cause.
void pause_channel(txn& tx, const std::string& channel, const std::string& cause, bool by_status = false);
void resume_channel(txn& tx, const std::string& channel, const actor* by = nullptr);

// At start: what was in flight becomes unknown, what has lost its channel fails, and paused channels try
// again.
void recover_sends(txn& tx);

// After a restore: the original may have sent any of them since, or answered any open question.
void doubt_unfinished_sends(txn& tx);

}  // namespace countersign
