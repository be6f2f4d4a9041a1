#pragma once

#include "core/conversation/inbound.hpp"
#include "core/drafting/suggest.hpp"

namespace countersign {

// All that can be worked out about a message without the database, so off the writer's thread.
struct reading {
    inbound_message content;
    bytes duplicate_key;
    bytes retired_key;  // that of the message which this one replaces or revokes
    classification found;
    search_outcome searched;
    std::vector<std::string> tags;
};

reading read_message(inbound_message content, const shop& business, const hmac_sha256& duplicate_hash,
                     instant now);

// Stores, routes, drafts and audits one message. False for a repeat, which changes nothing.
bool take_in(txn& tx, const reading& read);

// Puts a channel's sealed webhooks back in the backlog, in case its key has been put right.
void retry_sealed_webhooks(txn& tx, const std::string& channel);

// A voice note's transcript, as a message that takes its place.
inbound_message transcript_of(const conversation& chat, const message& voice, std::string text);

}  // namespace countersign
