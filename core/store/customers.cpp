#include "core/store/customers.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void add_former_id(connection& db, const conversation& chat, const std::string& former_id) {
    db.run("INSERT OR REPLACE INTO former_ids VALUES (?, ?, ?)", chat.channel, former_id, chat.id);
}

std::optional<conversation> find_by_former_id(connection& db, const std::string& channel,
                                              const std::string& former_id) {
    return db.one<conversation>(
        "SELECT c.* FROM former_ids f JOIN conversations c ON c.id = f.conversation_id WHERE f.channel = ? "
        "AND former_id = ?",
        channel, former_id);
}

void merge_conversation(connection& db, row_id from, row_id into) {
    for (const auto* sql : {"UPDATE messages SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE drafts SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE outbox SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE media SET conversation_id = ?2 WHERE conversation_id = ?1",
                            "UPDATE alerts SET conversation_id = ?2 WHERE conversation_id = ?1",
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
        for (const auto* sql :
             {"DELETE FROM corrections WHERE message_id = ?",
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
          "DELETE FROM former_ids WHERE conversation_id = ?",
          "UPDATE media SET state = 'erased', due_at = 0, platform_id = '', filename = '', digest = '' WHERE "
          "conversation_id = ?"}) {
        db.run(sql, id);
    }
    db.run(
        "UPDATE conversations SET scope = ?, phone = '', user_id = '', name = '', slots = '', window_ends_at "
        "= 0, brief_window_opened_at = 0 WHERE id = ?",
        erased_scope, id);
}

void add_departure(connection& db, const departure& added, instant forget_before) {
    db.run("DELETE FROM departures WHERE at < ?", forget_before);
    db.run("INSERT INTO departures VALUES (?, ?, ?)", added);
}

std::vector<departure> departures_after(connection& db, instant since) {
    return db.all<departure>("SELECT * FROM departures WHERE at > ?", since);
}

bool truncate_log(connection& db) { return db.one<std::int64_t>("PRAGMA wal_checkpoint(TRUNCATE)") == 0; }

}  // namespace countersign::store
