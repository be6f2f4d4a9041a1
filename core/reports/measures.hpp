#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/reports.hpp"

// What is noted for reports as things happen.
namespace countersign {

void measure_reply(txn& tx, const conversation& chat, const draft& approved, const approval& given,
                   row_id message_id);

// The draft that the software had offered in this one's place, if it had: an ancestor, or one that was
// rejected.
std::optional<draft> draft_offered_for(store::connection& db, const draft& approved);

result<void> flag_wrong_promise(txn& tx, const actor& by, row_id message_id, promise_cause cause,
                                const std::string& note);
result<void> unflag_wrong_promise(txn& tx, const actor& by, row_id message_id);

// Price and complaint by intent; delivery and the style card's own by keyword.
std::vector<std::string> automatic_tags(const shop& business, const classification& found,
                                        std::string_view text);

}  // namespace countersign
