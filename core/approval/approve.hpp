#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/guard/findings.hpp"

namespace countersign {

// Writes the approval, its audit entry and its outbox row. `seen` is the newest customer message that
// the person saw. The same person's repeat gives the same entry and changes nothing.
result<outbox_entry> approve(txn& tx, const actor& caller, row_id draft_id, row_id seen, bool acknowledged);

// A person's unsourced figures; and after a restore, that the question may have had its answer.
std::vector<finding> findings_to_acknowledge(txn& tx, const draft& proposed);

// Stops an approved message that no send call is carrying or has carried, and offers it again as a draft.
result<outbox_entry> recall(txn& tx, const actor& by, row_id draft_id);
void mark_recalled(txn& tx, outbox_entry& queued, row_id draft_id, const actor* by = nullptr);

// Makes a new pending draft of one that was approved but did not arrive. It needs a new approval.
void offer_again(txn& tx, draft earlier);

// Whether only sales staff or an admin may approve this draft now.
bool needs_sales(const draft& proposed, const std::optional<escalation>& active);

}  // namespace countersign
