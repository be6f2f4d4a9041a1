#pragma once

#include "core/conversation/shop.hpp"

namespace countersign {

// At approval, messages that are already queued count against the quota too.
enum class send_stage { approval, sending };

struct allowance {
    instant ends_at;
    std::optional<std::int64_t> replies_left;  // unset where the platform has no quota
};

// What the platform lets us send to this customer without a template.
allowance allowance_for(txn& tx, const conversation& chat, send_stage stage);

// Why the window, the quota, an opt-out or the template's state forbids this draft now, or empty.
std::string why_not_allowed(txn& tx, const conversation& chat, const draft& proposed, send_stage stage);

// Until the customer next writes, unless they have done so since `as_of`.
void close_window(txn& tx, const conversation& chat, instant as_of);

}  // namespace countersign
