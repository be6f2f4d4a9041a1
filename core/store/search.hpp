#pragma once

#include <functional>

#include "core/conversation/records.hpp"

// Staff's search over customers and messages. Its index follows the messages a moment later.
namespace countersign::store {

class connection;

std::int64_t count_unindexed_messages(connection& db);
void index_messages(connection& db, std::int64_t limit);

struct search_match {
    row_id conversation_id = 0;
    std::optional<row_id> message_id;
};

// Customers whose name or number holds the text, then those with a message that holds its words.
std::vector<search_match> search_conversations(connection& db, const std::string& text, std::size_t limit,
                                               const std::function<bool(row_id)>& is_wanted);

// Rewrites the index, which keeps deleted words until then. Takes many short transactions.
void purge_search_index(connection& db);

}  // namespace countersign::store
