#include "core/store/annotations.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_note(connection& db, const note& added) {
    return db.insert("INSERT INTO notes VALUES (nullif(?, 0), ?, ?, ?, ?)", added);
}

std::vector<note> notes_of(connection& db, row_id conversation_id) {
    return db.all<note>("SELECT * FROM notes WHERE conversation_id = ? ORDER BY id", conversation_id);
}

void add_tag(connection& db, row_id conversation_id, const std::string& tag) {
    db.run("INSERT OR IGNORE INTO tags VALUES (?, ?)", conversation_id, tag);
}

void drop_tags(connection& db, row_id conversation_id) {
    db.run("DELETE FROM tags WHERE conversation_id = ?", conversation_id);
}

std::vector<std::string> tags_of(connection& db, row_id conversation_id) {
    return db.all<std::string>("SELECT tag FROM tags WHERE conversation_id = ?", conversation_id);
}

row_id add_proposal(connection& db, const proposal& added) {
    return db.insert("INSERT INTO proposals VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", added);
}

std::vector<proposal> list_proposals(connection& db, row_id before, std::int64_t limit) {
    return db.all<proposal>("SELECT * FROM proposals WHERE id < ? ORDER BY id DESC LIMIT ?", before, limit);
}

bool has_proposal(connection& db, row_id id) {
    return db.one<row_id>("SELECT id FROM proposals WHERE id = ?", id).has_value();
}

void drop_proposal(connection& db, row_id id) { db.run("DELETE FROM proposals WHERE id = ?", id); }

}  // namespace countersign::store
