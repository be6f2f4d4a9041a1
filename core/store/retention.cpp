#include "core/store/retention.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

std::optional<hold> find_hold(connection& db, row_id conversation_id) {
    return db.one<hold>("SELECT * FROM holds WHERE conversation_id = ?", conversation_id);
}

void save_hold(connection& db, const hold& placed) {
    db.run("INSERT OR REPLACE INTO holds VALUES (?, ?, ?, ?, ?)", placed);
}

void drop_hold(connection& db, row_id conversation_id) {
    db.run("DELETE FROM holds WHERE conversation_id = ?", conversation_id);
}

std::vector<row_id> conversations_with_texts_before(connection& db, instant cutoff) {
    return db.all<row_id>(R"(
        SELECT conversation_id FROM messages WHERE at < ?1 AND fate <> 'erased'
        UNION SELECT conversation_id FROM drafts WHERE created_at < ?1 AND length(salt) > 0
        UNION SELECT conversation_id FROM notes WHERE at < ?1
        UNION SELECT id FROM conversations WHERE updated_at < ?1 AND phone || user_id <> ''
        EXCEPT SELECT conversation_id FROM holds)",
                          cutoff);
}

std::vector<row_id> conversations_with_files_before(connection& db, instant cutoff) {
    return db.all<row_id>(
        "SELECT conversation_id FROM media WHERE state = 'stored' AND due_at < ? EXCEPT SELECT "
        "conversation_id FROM holds",
        cutoff);
}

bool has_writing_since(connection& db, row_id conversation_id, instant cutoff) {
    return db
        .one<row_id>(
            "SELECT id FROM messages WHERE conversation_id = ?1 AND at >= ?2 UNION ALL SELECT id FROM notes "
            "WHERE conversation_id = ?1 AND at >= ?2 UNION ALL SELECT id FROM drafts WHERE conversation_id = "
            "?1 AND created_at >= ?2 AND author_id IS NOT NULL",
            conversation_id, cutoff)
        .has_value();
}

text_rows texts_before(connection& db, row_id conversation_id, instant cutoff) {
    return {db.all<row_id>(R"(
                SELECT id FROM messages m WHERE conversation_id = ? AND at < ? AND fate <> 'erased'
                AND NOT EXISTS (SELECT 1 FROM outbox WHERE message_id = m.id AND state IN ('queued', 'sending')))",
                           conversation_id, cutoff),
            db.all<row_id>(R"(
                SELECT id FROM drafts d WHERE conversation_id = ?1 AND created_at < ?2 AND length(salt) > 0
                AND NOT EXISTS (SELECT 1 FROM approvals a JOIN outbox o ON o.approval_id = a.id
                    WHERE a.draft_id = d.id AND (a.at >= ?2 OR o.state IN ('queued', 'sending'))))",
                           conversation_id, cutoff)};
}

void drop_annotations_before(connection& db, row_id conversation_id, instant cutoff) {
    db.run("DELETE FROM notes WHERE conversation_id = ? AND at < ?", conversation_id, cutoff);
    db.run("DELETE FROM former_ids WHERE conversation_id = ? AND given_up_at < ?", conversation_id, cutoff);
    db.run("DELETE FROM proposals WHERE conversation_id = ? AND at < ?", conversation_id, cutoff);
}

int erase_files_before(connection& db, row_id conversation_id, instant cutoff) {
    return db.run(
        "UPDATE media SET state = 'erased', due_at = 0, platform_id = '', filename = '', digest = '' WHERE "
        "conversation_id = ? AND state = 'stored' AND due_at < ?",
        conversation_id, cutoff);
}

}  // namespace countersign::store
