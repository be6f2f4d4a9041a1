#pragma once

#include "core/conversation/inbound.hpp"
#include "core/sending/approved_message.hpp"

namespace countersign {

struct claimed_sends {
    std::vector<approved_message> messages;
    std::optional<instant> next_due;
};

// Marks due messages as in flight, at most one per customer and in the order approved. The caller sends
// them only after this has committed, so a crash can leave an unknown outcome but never a repeat.
claimed_sends claim_sends(txn& tx, const std::string& channel, std::size_t limit);

BOOST_DEFINE_ENUM_CLASS(send_verdict, accepted, not_sent, failed, unknown)

struct send_outcome {
    send_verdict verdict = send_verdict::unknown;
    std::string cause;  // what happened and what to do; never a secret or customer data
    std::string platform_id;
    int backoff_base = 2;  // after `not_sent`, the wait is this to the power of earlier attempts, in seconds
};

void record_outcome(txn& tx, row_id approval_id, const send_outcome& outcome);

// A status never moves a message backwards.
void apply_status(txn& tx, const delivery_status& status);

// At start: what was in flight becomes unknown, and what has lost its channel fails.
void recover_sends(txn& tx);

}  // namespace countersign
