#pragma once

#include "core/conversation/records.hpp"

// Changes that take in all of a customer's rows.
namespace countersign::store {

class connection;

void add_former_id(connection& db, const conversation& chat, const std::string& former_id,
                   instant given_up_at);
std::optional<conversation> find_by_former_id(connection& db, const std::string& channel,
                                              const std::string& scope, const std::string& former_id,
                                              instant held_at);

// Moves everything to the other conversation, leaving an empty one that lists omit.
void merge_conversation(connection& db, row_id from, row_id into);

struct text_rows {
    std::vector<row_id> messages;
    std::vector<row_id> drafts;
};

// Those not yet erased.
text_rows texts_of(connection& db, row_id conversation_id);
// Blanks their texts, ids, salts and files. The rows stay, so that the audit log can still be checked.
void erase_texts(connection& db, const text_rows& rows);
// Removes all else that is the customer's.
void erase_identity(connection& db, row_id id);

// On any channel, and in groups.
std::vector<conversation> conversations_with_ids(connection& db, const std::string& phone,
                                                 const std::string& user_id);
// Not those of whoever has had one of their numbers since.
std::vector<conversation> conversations_under_former_ids(connection& db, row_id conversation_id);
std::vector<std::string> former_ids_of(connection& db, row_id conversation_id);
// Those whose platform form holds this id as a whole value.
std::vector<row_id> messages_mentioning(connection& db, row_id conversation_id, const std::string& id);
bool backlog_mentions(connection& db, const std::string& id);

struct departure {
    instant at;
    bytes salt;
    bytes digest;
};

void add_departure(connection& db, const departure& added);
bool has_departure_before(connection& db, instant cutoff);
void drop_departures_before(connection& db, instant cutoff);
std::vector<departure> departures_after(connection& db, instant since);

}  // namespace countersign::store
