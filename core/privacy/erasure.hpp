#pragma once

#include "core/base/result.hpp"
#include "core/conversation/inbound.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/customers.hpp"

namespace countersign {

// Marks the time of the last erasure, after which the search index and the write-ahead log must be purged.
inline const std::string erasure_chore = "erasure";
// And of the last repeated delivery, which may have put an erased customer's words back in that log.
inline const std::string repeat_chore = "repeat";
void note_repeated_delivery(txn& tx);

// Blanks these rows, and lists them in the log, which alone excuses a missing text.
void erase_texts(txn& tx, row_id conversation_id, const store::text_rows& rows, std::string_view why,
                 const actor* by = nullptr);

// Removes its words, name, ids and files, and stops what was queued. False if a hold defers that.
bool erase_conversation(txn& tx, const conversation& chat, const std::string& why, const actor* by = nullptr);

// This conversation, and the same customer's on other numbers and in groups.
result<std::vector<conversation>> conversations_of_customer(txn& tx, row_id conversation_id);

// All of those. False if a hold defers any.
result<bool> erase_customer(txn& tx, const actor& by, row_id conversation_id);

void erase_unsubscriber(txn& tx, const conversation& chat, const inbound_message& notice);
bool has_old_departures(txn& tx);
void forget_departures(txn& tx);

// Whether its sender unsubscribed after writing it, so that storing it would undo their erasure.
bool has_left_since(txn& tx, const inbound_message& content);

}  // namespace countersign
