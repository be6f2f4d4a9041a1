#pragma once

#include "core/conversation/records.hpp"

// The search index keeps a deleted message's words until it is rewritten.
namespace countersign::store {

class connection;

void drop_from_search(connection& db, row_id message_id);

// Rewrites the index if anything was dropped, in many short transactions. Resumes after a crash.
void purge_search_index(connection& db);

}  // namespace countersign::store
