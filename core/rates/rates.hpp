#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/rates.hpp"

namespace countersign {

// What a message's suggestion names when the displayed rates answer it.
inline const std::string rates_ref = "rates";

// A jump of over a fifth, or another unit, is refused until `confirmed`. Waiting rate questions are
// redrafted.
result<rate> set_rate(txn& tx, const actor& by, rate wanted, bool confirmed);
result<void> retire_rate(txn& tx, const actor& by, const std::string& name);

bool is_fresh(const txn& tx, const rate& shown);

// As a customer would read it.
std::string line_of(const shop& business, const rate& shown);
// The line of each fresh rate.
std::vector<source> rate_sources(txn& tx);

}  // namespace countersign
