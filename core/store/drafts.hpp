#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

row_id add_draft(connection& db, const draft& added);
std::optional<draft> find_draft(connection& db, row_id id);
std::optional<draft> pending_draft(connection& db, row_id conversation_id);
void reject_draft(connection& db, row_id id, const std::string& reason);
void set_draft_state(connection& db, row_id id, draft_state state);

}  // namespace countersign::store
