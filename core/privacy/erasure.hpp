#pragma once

#include "core/base/result.hpp"
#include "core/conversation/inbound.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/customers.hpp"

namespace countersign {

// Marks the time of the last erasure, after which the write-ahead log must be emptied.
inline const std::string erasure_chore = "erasure";

// Blanks these rows, and lists them in the log, which alone excuses a missing text.
void erase_texts(txn& tx, row_id conversation_id, const store::text_rows& rows, std::string_view why,
                 const actor* by = nullptr);

// Removes the customer's words, name, ids and files, and stops what was queued for them.
result<void> erase_customer(txn& tx, row_id conversation_id, std::string_view why, const actor* by = nullptr);

void erase_unsubscriber(txn& tx, row_id conversation_id, const inbound_message& notice);

// Whether its sender unsubscribed after writing it, so that storing it would undo their erasure.
bool has_left_since(txn& tx, const inbound_message& content);

}  // namespace countersign
