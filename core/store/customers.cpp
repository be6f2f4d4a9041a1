#include "core/store/customers.hpp"

#include "core/store/connection.hpp"
#include "core/store/search_purge.hpp"

namespace countersign::store {

void add_former_id(connection& db, const conversation& chat, const std::string& former_id,
                   instant given_up_at) {
    db.run("INSERT OR REPLACE INTO former_ids VALUES (?, ?, ?, ?, ?)", chat.channel, chat.scope, former_id,
           chat.id, given_up_at);
}

std::optional<conversation> find_by_former_id(connection& db, const std::string& channel,
                                              const std::string& scope, const std::string& former_id,
                                              instant held_at) {
    return db.one<conversation>(
        "SELECT c.* FROM former_ids f JOIN conversations c ON c.id = f.conversation_id WHERE f.channel = ? "
        "AND f.scope = ? AND former_id = ? AND given_up_at >= ?",
        channel, scope, former_id, held_at);
}

void merge_conversation(connection& db, row_id from, row_id into) {
    // One hold is left, and it keeps the other's waiting erasure.
    db.run(
        "UPDATE holds SET (erasure_waits, asked_at) = (SELECT min(erasure_waits), max(asked_at) FROM holds "
        "WHERE conversation_id IN (?1, ?2) AND erasure_waits <> '') WHERE conversation_id = ?1 AND EXISTS "
        "(SELECT 1 FROM holds WHERE conversation_id = ?2 AND erasure_waits <> '')",
        from, into);
    for (const auto* sql : {"UPDATE messages SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE drafts SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE outbox SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE media SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE alerts SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE OR REPLACE holds SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE notes SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE OR REPLACE tags SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE proposals SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE former_ids SET conversation_id = ?2 WHERE conversation_id = ?1"}) {
        db.run(sql, from, into);
    }
    db.run("UPDATE conversations SET scope = ?, phone = '', user_id = '', name = '', slots = '' WHERE id = ?",
           merged_scope, from);
}

text_rows texts_of(connection& db, row_id conversation_id) {
    return {
        db.all<row_id>("SELECT id FROM messages WHERE conversation_id = ? AND fate <> 'erased' ORDER BY id",
                       conversation_id),
        db.all<row_id>("SELECT id FROM drafts WHERE conversation_id = ? AND length(salt) > 0",
                       conversation_id)};
}

void erase_texts(connection& db, const text_rows& rows) {
    for (const auto id : rows.messages) {
        drop_from_search(db, id);
        for (const auto* sql :
             {"DELETE FROM router WHERE EXISTS (SELECT 1 FROM corrections WHERE message_id = ?)",
              "DELETE FROM corrections WHERE message_id = ?",
              "UPDATE wrong_promises SET note = '' WHERE message_id = ?",
              "UPDATE messages SET text = '', detail = '', salt = x'', answer_ref = '', answer_text = '', "
              "platform_id = '', context = '', supersedes = '', open = 0, fate = 'erased' WHERE id = ?",
              "UPDATE approvals SET phone = '', recipient_user_id = '' WHERE id = (SELECT approval_id FROM "
              "outbox WHERE message_id = ?)",
              "UPDATE outbox SET platform_id = NULL WHERE message_id = ?",
              "UPDATE media SET state = 'erased', due_at = 0, platform_id = '', filename = '', digest = '' "
              "WHERE message_id = ?"}) {
            db.run(sql, id);
        }
    }
    db.run(
        "UPDATE drafts SET text = '', extras = '', salt = x'', rejection = '', findings = '[]' WHERE id IN "
        "(SELECT value FROM json_each(?))",
        rows.drafts);
}

void erase_identity(connection& db, row_id id) {
    for (const auto* sql :
         {"DELETE FROM alerts WHERE conversation_id = ?", "DELETE FROM draft_jobs WHERE conversation_id = ?",
          "DELETE FROM former_ids WHERE conversation_id = ?", "DELETE FROM notes WHERE conversation_id = ?",
          "DELETE FROM tags WHERE conversation_id = ?", "DELETE FROM proposals WHERE conversation_id = ?"}) {
        db.run(sql, id);
    }
    db.run(
        "UPDATE media SET state = 'erased', due_at = 0, platform_id = '', filename = '', digest = '' WHERE "
        "conversation_id = ?",
        id);
    db.run(
        "UPDATE conversations SET scope = ?, phone = '', user_id = '', name = '', slots = '', window_ends_at "
        "= 0, brief_window_opened_at = 0 WHERE id = ?",
        erased_scope, id);
}

std::vector<conversation> conversations_with_ids(connection& db, const std::string& phone,
                                                 const std::string& user_id) {
    return db.all<conversation>(
        "SELECT * FROM conversations WHERE (phone = ?1 AND ?1 <> '') OR (user_id = ?2 AND ?2 <> '')", phone,
        user_id);
}

std::vector<conversation> conversations_under_former_ids(connection& db, row_id conversation_id) {
    return db.all<conversation>(R"(
        WITH former AS MATERIALIZED (SELECT * FROM former_ids WHERE conversation_id = ?)
        SELECT DISTINCT c.* FROM former f CROSS JOIN conversations c ON f.former_id = c.user_id
            OR (f.former_id = c.phone AND c.user_id = '' AND c.heard_at <= f.given_up_at))",
                                conversation_id);
}

std::vector<std::string> former_ids_of(connection& db, row_id conversation_id) {
    return db.all<std::string>("SELECT former_id FROM former_ids WHERE conversation_id = ?", conversation_id);
}

std::vector<row_id> messages_mentioning(connection& db, row_id conversation_id, const std::string& id) {
    return db.all<row_id>(
        R"(SELECT id FROM messages WHERE conversation_id = ?1 AND (instr(detail, '"' || ?2 || '"') OR instr(detail, '[' || ?2 || ']') OR instr(detail, '>' || ?2 || '<')))",
        conversation_id, id);
}

bool backlog_mentions(connection& db, const std::string& id) {
    return db.one<row_id>("SELECT id FROM webhooks WHERE instr(body, ?)", id).has_value();
}

bool has_departure_before(connection& db, instant cutoff) {
    return db.one<instant>("SELECT at FROM departures WHERE at < ?", cutoff).has_value();
}

void drop_departures_before(connection& db, instant cutoff) {
    db.run("DELETE FROM departures WHERE at < ?", cutoff);
}

void add_departure(connection& db, const departure& added) {
    db.run("INSERT INTO departures VALUES (?, ?, ?)", added);
}

std::vector<departure> departures_after(connection& db, instant since) {
    return db.all<departure>("SELECT * FROM departures WHERE at > ?", since);
}

}  // namespace countersign::store
