#include "core/store/conversations.hpp"

#include <algorithm>

#include "core/store/connection.hpp"

namespace countersign::store {

std::optional<conversation> find_conversation(connection& db, row_id id) {
    return db.one<conversation>("SELECT * FROM conversations WHERE id = ?", id);
}

std::string channel_of(connection& db, row_id conversation_id) {
    return db.one<std::string>("SELECT channel FROM conversations WHERE id = ?", conversation_id)
        .value_or("");
}

bool has_channel(connection& db, const std::string& channel) {
    return db.one<row_id>("SELECT id FROM conversations WHERE channel = ?", channel).has_value();
}

std::vector<row_id> conversation_ids_on(connection& db, const std::string& channel) {
    return db.all<row_id>("SELECT id FROM conversations WHERE channel = ?", channel);
}

row_id last_conversation_id(connection& db) {
    return db.one<row_id>("SELECT max(id) FROM conversations").value();
}

std::optional<conversation> find_customer(connection& db, const conversation& wanted) {
    if (!wanted.user_id.empty()) {
        auto found = db.one<conversation>(
            "SELECT * FROM conversations WHERE channel = ? AND scope = ? AND user_id = ? AND user_id <> ''",
            wanted.channel, wanted.scope, wanted.user_id);
        if (found || wanted.phone.empty()) {
            return found;
        }
    }
    // A known user id that differs means another person, who now has this phone number.
    return db.one<conversation>(
        "SELECT * FROM conversations WHERE channel = ?1 AND scope = ?2 AND phone = ?3 "
        "AND (user_id = '' OR (?4 = '' AND ?3 <> '')) ORDER BY id DESC",
        wanted.channel, wanted.scope, wanted.phone, wanted.user_id);
}

row_id add_conversation(connection& db, const conversation& chat) {
    return db.insert(
        "INSERT INTO conversations VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        chat);
}

void update_conversation(connection& db, const conversation& before, const conversation& after) {
    if (before.phone != after.phone || before.user_id != after.user_id) {
        db.run("UPDATE conversations SET phone = ?, user_id = ? WHERE id = ?", after.phone, after.user_id,
               after.id);
    }
    db.run(
        "UPDATE conversations SET name = ?6, language = ?7, window_ends_at = ?8, updated_at = ?9, topic = "
        "?10, slots = ?11, follow_ups = ?12, window_opened_at = ?13, brief_window_opened_at = ?14, opted_out "
        "= ?15, opt_out_chosen_at = ?16, echoed_at = ?17, heard_at = ?18 WHERE id = ?1",
        after);
}

std::vector<conversation> list_conversations(connection& db, row_id before, std::int64_t limit) {
    return db.all<conversation>(
        "SELECT * FROM conversations WHERE id < ? AND scope <> ? ORDER BY id DESC LIMIT ?", before,
        merged_scope, limit);
}

row_id add_message(connection& db, const message& added) {
    return db.insert(
        "INSERT INTO messages VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?)",
        added);
}

std::optional<message> find_message(connection& db, row_id id) {
    return db.one<message>("SELECT * FROM messages WHERE id = ?", id);
}

std::vector<message> list_messages(connection& db, row_id conversation_id, row_id before,
                                   std::int64_t limit) {
    const auto live_since = db.one<instant>(
                                  "SELECT at, id FROM messages WHERE conversation_id = ?1 AND open = 0 AND "
                                  "kind <> 'history' UNION ALL "
                                  "SELECT at, id FROM messages WHERE conversation_id = ?1 AND open = 1 AND "
                                  "kind <> 'history' ORDER BY id",
                                  conversation_id)
                                .value_or(instant::max());
    const auto cursor = find_message(db, before);
    const bool within_past = cursor && cursor->kind == message_kind::history && cursor->at < live_since;
    auto found = db.all<message>(
        "SELECT * FROM messages WHERE conversation_id = ?1 AND open = 0 AND id < ?2 AND (kind <> 'history' "
        "OR at >= ?4) UNION ALL "
        "SELECT * FROM messages WHERE conversation_id = ?1 AND open = 1 AND id < ?2 ORDER BY id DESC LIMIT "
        "?3",
        conversation_id, before, within_past ? 0 : limit, live_since);
    if (std::ssize(found) < limit) {
        auto past = db.all<message>(
            "SELECT * FROM messages WHERE conversation_id = ? AND open = 0 AND kind = 'history' AND (at, id) "
            "< (?, ?) ORDER BY at DESC, id DESC LIMIT ?",
            conversation_id, within_past ? cursor->at : live_since, within_past ? before : 0,
            limit - std::ssize(found));
        std::move(past.begin(), past.end(), std::back_inserter(found));
    }
    std::reverse(found.begin(), found.end());
    return found;
}

bool has_customer_message_after(connection& db, row_id conversation_id, row_id seen) {
    return db
        .one<row_id>(
            "SELECT id FROM messages WHERE conversation_id = ? AND open IN (0, 1) AND id > ? "
            "AND direction = 'in' AND kind NOT IN ('event', 'history')",
            conversation_id, seen)
        .has_value();
}

bool has_echo_after(connection& db, row_id conversation_id, row_id message_id, instant written_since) {
    return db
        .one<row_id>(
            "SELECT id FROM messages WHERE conversation_id = ? AND open = 0 AND id > ? AND kind = 'echo' AND "
            "at >= ? AND fate = 'stands' AND type <> 'revoke'",
            conversation_id, message_id, written_since)
        .has_value();
}

std::vector<question> open_questions(connection& db, row_id conversation_id, std::int64_t limit) {
    auto found = db.all<question>(
        "SELECT id, intent, language, grievance, answer_ref, answer_text, team FROM messages WHERE "
        "conversation_id = ? AND open = 1 "
        "ORDER BY id DESC LIMIT ?",
        conversation_id, limit);
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<row_id> open_message_ids(connection& db, row_id conversation_id) {
    return db.all<row_id>("SELECT id FROM messages WHERE conversation_id = ? AND open = 1 ORDER BY id",
                          conversation_id);
}

bool awaits_team(connection& db, row_id conversation_id) {
    return db
        .one<row_id>("SELECT id FROM messages WHERE conversation_id = ? AND open = 1 AND team IS NOT NULL",
                     conversation_id)
        .has_value();
}

void set_open(connection& db, const std::vector<row_id>& message_ids, bool open) {
    db.run("UPDATE messages SET open = ? WHERE id IN (SELECT value FROM json_each(?))", open, message_ids);
}

void hand_to_team(connection& db, const std::vector<row_id>& message_ids, team owner) {
    db.run(
        "UPDATE messages SET open = 1, answer_ref = '', answer_text = '', team = coalesce(team, ?) "
        "WHERE id IN (SELECT value FROM json_each(?))",
        owner, message_ids);
}

void set_route(connection& db, const message& routed) {
    db.run("UPDATE messages SET intent = ?, answer_ref = ?, answer_text = ?, team = ?, open = ? WHERE id = ?",
           routed.intent, routed.answer, routed.team, routed.open, routed.id);
}

void set_answer(connection& db, row_id message_id, const suggestion& answer) {
    db.run("UPDATE messages SET answer_ref = ?, answer_text = ? WHERE id = ?", answer, message_id);
}

std::vector<row_id> conversations_awaiting(connection& db, const std::string& answer_ref) {
    return db.all<row_id>(
        "SELECT conversation_id FROM escalations e WHERE ends_at IS NULL AND EXISTS (SELECT 1 FROM messages "
        "WHERE conversation_id = e.conversation_id AND open = 1 AND answer_ref = ?)",
        answer_ref);
}

std::vector<message> messages_of_type(connection& db, const conversation& chat, const std::string& type) {
    return db.all<message>(
        "SELECT * FROM messages WHERE conversation_id = ? AND fate = 'stands' AND type = ?", chat.id, type);
}

std::vector<message> messages_with_platform_id(connection& db, row_id conversation_id,
                                               const std::string& platform_id) {
    return db.all<message>(
        "SELECT * FROM messages WHERE id IN (SELECT id FROM messages WHERE conversation_id = ?1 AND open IN "
        "(0, 1) ORDER BY id DESC LIMIT 2000) "
        "AND (platform_id = ?2 OR id IN (SELECT message_id FROM outbox WHERE platform_id = ?2)) ORDER BY id "
        "DESC",
        conversation_id, platform_id);
}

std::vector<message> messages_superseding(connection& db, row_id conversation_id,
                                          const std::string& platform_id) {
    return db.all<message>(
        "SELECT * FROM messages WHERE id IN (SELECT id FROM messages WHERE conversation_id = ? AND open IN "
        "(0, 1) ORDER BY id DESC LIMIT 2000) AND supersedes = ?",
        conversation_id, platform_id);
}

void retire_message(connection& db, row_id message_id, message_fate fate) {
    db.run("UPDATE messages SET open = 0, fate = ? WHERE id = ?", fate, message_id);
}

// Of those in that very second, only the first to wait can have been read by then.
bool close_messages_until(connection& db, row_id conversation_id, instant until) {
    return db.run(
               "UPDATE messages SET open = 0 WHERE conversation_id = ? AND open = 1 AND at <= ?2 AND (at < "
               "?2 OR id = (SELECT min(id) FROM messages WHERE conversation_id = ?1 AND open = 1))",
               conversation_id, until) > 0;
}

void assign_team(connection& db, const std::vector<row_id>& message_ids, team owner) {
    db.run("UPDATE messages SET team = coalesce(team, ?) WHERE id IN (SELECT value FROM json_each(?))", owner,
           message_ids);
}

}  // namespace countersign::store
