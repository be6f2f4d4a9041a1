#pragma once

#include "core/conversation/inbound.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// The sender's conversation, made if they are new. Their ids are brought up to date, and two
// conversations that prove to be one customer's are merged.
conversation conversation_of(txn& tx, const inbound_message& content);

}  // namespace countersign
