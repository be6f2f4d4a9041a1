#pragma once

#include "core/store/customers.hpp"

namespace countersign {

// Keeps a disputed conversation from any erasure.
struct hold {
    row_id conversation_id = 0;
    std::string reason;
    instant at;
    std::string erasure_waits;  // why one was asked for meanwhile, or empty
    instant asked_at;
};

namespace store {

std::optional<hold> find_hold(connection& db, row_id conversation_id);
void save_hold(connection& db, const hold& placed);
void drop_hold(connection& db, row_id conversation_id);

// Both leave out those under a hold.
std::vector<row_id> conversations_with_texts_before(connection& db, instant cutoff);
std::vector<row_id> conversations_with_files_before(connection& db, instant cutoff);

bool has_writing_since(connection& db, row_id conversation_id, instant cutoff);
// An approved draft goes with its message, and neither while it waits to be sent.
text_rows texts_before(connection& db, row_id conversation_id, instant cutoff);
void drop_annotations_before(connection& db, row_id conversation_id, instant cutoff);
// Gives how many.
int erase_files_before(connection& db, row_id conversation_id, instant cutoff);

}  // namespace store
}  // namespace countersign
