#pragma once

#include "core/conversation/records.hpp"

// What staff write beside a conversation. Nothing that drafts reads any of it.
namespace countersign {

struct note {
    row_id id = 0;
    row_id conversation_id = 0;
    row_id author_id = 0;
    std::string text;
    instant at;
};

// An FAQ entry that waits for an admin.
struct proposal {
    row_id id = 0;
    std::optional<row_id> conversation_id;
    row_id author_id = 0;
    std::string question;
    std::string answer;
    instant at;
};

namespace store {

class connection;

row_id add_note(connection& db, const note& added);
std::vector<note> notes_of(connection& db, row_id conversation_id);

void add_tag(connection& db, row_id conversation_id, const std::string& tag);
void drop_tags(connection& db, row_id conversation_id);
std::vector<std::string> tags_of(connection& db, row_id conversation_id);

row_id add_proposal(connection& db, const proposal& added);
std::vector<proposal> list_proposals(connection& db, row_id before, std::int64_t limit);
bool has_proposal(connection& db, row_id id);
void drop_proposal(connection& db, row_id id);

}  // namespace store
}  // namespace countersign
