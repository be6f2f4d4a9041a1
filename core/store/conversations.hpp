#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

std::optional<conversation> find_conversation(connection& db, row_id id);
std::string channel_of(connection& db, row_id conversation_id);
bool has_channel(connection& db, const std::string& channel);
std::vector<row_id> conversation_ids_on(connection& db, const std::string& channel);
row_id last_conversation_id(connection& db);
// By the platform's user id first, since phone numbers change hands.
std::optional<conversation> find_customer(connection& db, const conversation& wanted);
row_id add_conversation(connection& db, const conversation& chat);
// Writes only what differs from `before`, sparing the indexes.
void update_conversation(connection& db, const conversation& before, const conversation& after);
// Newest first.
std::vector<conversation> list_conversations(connection& db, row_id before, std::int64_t limit);

row_id add_message(connection& db, const message& added);
std::optional<message> find_message(connection& db, row_id id);
// The newest `limit` before that one, oldest first. Synced history, which comes late, goes before the rest.
std::vector<message> list_messages(connection& db, row_id conversation_id, row_id before, std::int64_t limit);
bool has_customer_message_after(connection& db, row_id conversation_id, row_id seen);

bool has_echo_after(connection& db, row_id conversation_id, row_id message_id, instant written_since);
// The newest `limit`, oldest first.
std::vector<question> open_questions(connection& db, row_id conversation_id, std::int64_t limit);
std::vector<row_id> open_message_ids(connection& db, row_id conversation_id);
bool awaits_team(connection& db, row_id conversation_id);
void set_open(connection& db, const std::vector<row_id>& message_ids, bool open);
void assign_team(connection& db, const std::vector<row_id>& message_ids, team owner);
// Reopens them for a person, and forgets what was drafted for them.
void hand_to_team(connection& db, const std::vector<row_id>& message_ids, team owner);

void set_route(connection& db, const message& routed);
void set_answer(connection& db, row_id message_id, const suggestion& answer);
// Escalated conversations with an open message that this source would answer.
std::vector<row_id> conversations_awaiting(connection& db, const std::string& answer_ref);
// Those that still stand.
std::vector<message> messages_of_type(connection& db, const conversation& chat, const std::string& type);

// Its copies, latest first, among the conversation's last 2,000 in either direction.
std::vector<message> messages_with_platform_id(connection& db, row_id conversation_id,
                                               const std::string& platform_id);
std::vector<message> messages_superseding(connection& db, row_id conversation_id,
                                          const std::string& platform_id);
void retire_message(connection& db, row_id message_id, message_fate fate);
// False if there was none.
bool close_messages_until(connection& db, row_id conversation_id, instant until);

}  // namespace countersign::store
