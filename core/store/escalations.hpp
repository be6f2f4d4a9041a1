#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

row_id add_escalation(connection& db, const escalation& added);
void update_escalation(connection& db, const escalation& changed);
// The conversation's latest, unless it has ended by `now`.
std::optional<escalation> active_escalation(connection& db, row_id conversation_id, instant now);

std::vector<escalation> escalations_to_remind(connection& db, instant now);

}  // namespace countersign::store
