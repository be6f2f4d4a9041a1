#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

result<void> place_hold(txn& tx, const actor& by, row_id conversation_id, const std::string& reason);
// Carries out the erasure that waited, if one did.
result<void> release_hold(txn& tx, const actor& by, row_id conversation_id);

// Erases what is older than the cutoff, and the customer too if nothing is newer.
void expire_texts(txn& tx, row_id conversation_id, instant cutoff);
void expire_files(txn& tx, row_id conversation_id, instant cutoff);

}  // namespace countersign
