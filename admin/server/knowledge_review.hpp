#pragma once

#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "kb/review.hpp"

// The knowledge's checks and review list, joined to what people have confirmed.
namespace countersign {

confirmation_lookup confirmations_in(txn& tx);

// A person vouches for the entry as it now stands. `name` is theirs, or says that the command line did it.
result<void> confirm_entry(txn& tx, const library& books, const std::string& id, const std::string& name,
                           const actor* by = nullptr);

void raise_weekly_review(txn& tx, const library& books);

}  // namespace countersign
