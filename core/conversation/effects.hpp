#pragma once

#include "core/conversation/inbound.hpp"
#include "core/conversation/shop.hpp"

// What a message does to a conversation besides asking something.
namespace countersign {

// The conversation with the reply window, the quota and the opt-out as this message leaves them.
conversation with_allowances(txn& tx, conversation chat, const inbound_message& content,
                             const classification& read);

conversation with_opt_out(txn& tx, conversation chat, opt_out extent, std::optional<instant> chosen_at,
                          const actor* by = nullptr);

// An edit, a revoke, a transcript or the real content of a placeholder takes the place of an earlier message.
void retire_earlier(txn& tx, const conversation& chat, const message& earlier, message_fate fate);

// Staff answered from the business's phone app.
void note_echo(txn& tx, const conversation& chat, instant written_at);

// They edited or deleted such an answer. Only a person can tell whether the customer now has theirs.
void note_changed_echo(txn& tx, const conversation& chat, bool revoked);

}  // namespace countersign
