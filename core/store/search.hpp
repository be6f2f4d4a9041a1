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

void merge_message_index(connection& db, std::int64_t pages);

// The merging that keeps a full-text index in few pieces once so much is added: a page of it is rewritten
// about ten times as the index grows.
constexpr std::int64_t pages_to_merge(std::size_t bytes_added) {
    constexpr std::size_t least_pages = 8;
    constexpr std::size_t bytes_for_each_page = 4096 / 10;
    return static_cast<std::int64_t>(least_pages + bytes_added / bytes_for_each_page);
}

}  // namespace countersign::store
