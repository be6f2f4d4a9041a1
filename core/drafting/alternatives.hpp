#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

// What a person can have in place of the prepared draft.
namespace countersign {

// Asks the model afresh if there is one; otherwise offers the next best of the knowledge.
result<void> ask_for_another_draft(txn& tx, const actor& by, row_id conversation_id);

// Valid FAQ answers for this customer, best first. An empty `wanted` stands for their open questions.
std::vector<search_hit> answers_to_insert(txn& tx, const conversation& chat, std::string wanted);

}  // namespace countersign
