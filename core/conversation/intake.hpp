#pragma once

#include "core/conversation/inbound.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// All that can be worked out about a message without the database, so off the writer's thread.
struct reading {
    inbound_message content;
    bytes duplicate_key;
    classification found;
    std::string faq_id;
};

reading read_message(inbound_message content, const shop& business, const hmac_sha256& duplicate_hash,
                     instant now);

// Stores, routes, drafts and audits one message. False for a repeat, which changes nothing.
bool take_in(txn& tx, const reading& read);

}  // namespace countersign
