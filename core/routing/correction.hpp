#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// A person says what a message really was. It is routed again, and becomes an example for the router.
result<message> correct_route(txn& tx, const actor& by, row_id message_id, intent corrected);

}  // namespace countersign
