#pragma once

#include "core/conversation/shop.hpp"
#include "core/routing/route.hpp"

// Joins `route_message`, which only decides, to the stored conversation.
namespace countersign {

situation situation_for(txn& tx, const conversation& chat, intent found,
                        const std::optional<escalation>& active);
void apply_route(message& stored, const route& chosen, const suggestion& answer);
// Escalates and drafts, once the message is stored. One that only a person can answer, and that does not
// affect the other open ones as a grievance or an edit does, is spared reading them.
void follow_route(txn& tx, const conversation& chat, const route& chosen, bool affects_others = true);

}  // namespace countersign
