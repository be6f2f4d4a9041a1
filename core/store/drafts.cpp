#include "core/store/drafts.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_draft(connection& db, const draft& added) {
    return db.insert("INSERT INTO drafts VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", added);
}

std::optional<draft> find_draft(connection& db, row_id id) {
    return db.one<draft>("SELECT * FROM drafts WHERE id = ?", id);
}

std::optional<draft> pending_draft(connection& db, row_id conversation_id) {
    return db.one<draft>("SELECT * FROM drafts WHERE conversation_id = ? AND state = 'pending'",
                         conversation_id);
}

void reject_draft(connection& db, row_id id, const std::string& reason) {
    db.run("UPDATE drafts SET state = 'rejected', rejection = ? WHERE id = ?", reason, id);
}

void set_draft_state(connection& db, row_id id, draft_state state) {
    db.run("UPDATE drafts SET state = ? WHERE id = ?", state, id);
}

}  // namespace countersign::store
