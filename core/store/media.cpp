#include "core/store/media.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_media(connection& db, const media_file& added) {
    return db.insert("INSERT INTO media VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", added);
}

bool update_media(connection& db, const media_file& changed) {
    return db.run(
               "UPDATE media SET mime_type = ?6, digest = ?9, size = ?10, state = ?11, due_at = ?12, "
               "attempts = ?13, cause = ?14 "
               "WHERE id = ?1 AND state <> 'erased'",
               changed) == 1;
}

void drop_media(connection& db, row_id id) { db.run("DELETE FROM media WHERE id = ?", id); }

std::optional<media_file> find_media(connection& db, row_id id) {
    return db.one<media_file>("SELECT * FROM media WHERE id = ?", id);
}

std::optional<media_file> media_of_message(connection& db, row_id message_id) {
    return db.one<media_file>("SELECT * FROM media WHERE message_id = ?", message_id);
}

std::vector<media_file> media_to_handle(connection& db, std::int64_t limit) {
    return db.all<media_file>(
        "SELECT * FROM media WHERE state IN ('pending', 'erased') ORDER BY due_at LIMIT ?", limit);
}

std::vector<row_id> stored_media(connection& db, std::optional<row_id> conversation_id) {
    return db.all<row_id>(
        "SELECT id FROM media WHERE state = 'stored' AND conversation_id = coalesce(?, conversation_id)",
        conversation_id);
}

std::vector<row_id> erased_media(connection& db) {
    return db.all<row_id>("SELECT id FROM media WHERE state IN ('pending', 'erased') AND state = 'erased'");
}

}  // namespace countersign::store
