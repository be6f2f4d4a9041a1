#include "core/store/escalations.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_escalation(connection& db, const escalation& added) {
    return db.insert(
        "INSERT INTO escalations VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT channel FROM "
        "conversations WHERE id = ?2), coalesce((SELECT at FROM messages WHERE conversation_id = ?2 AND open "
        "ORDER BY id DESC), ?6))",
        added);
}

void update_escalation(connection& db, const escalation& changed) {
    db.run(
        "UPDATE escalations SET reason = ?4, assignee_id = ?5, claimed_at = ?7, first_reply_at = ?8, "
        "ends_at = ?9, remind_at = ?10 WHERE id = ?1",
        changed);
}

std::optional<escalation> active_escalation(connection& db, row_id conversation_id, instant now) {
    auto latest = db.one<escalation>("SELECT * FROM escalations WHERE conversation_id = ? ORDER BY id DESC",
                                     conversation_id);
    return latest && latest->ends_at && *latest->ends_at <= now ? std::nullopt : latest;
}

std::vector<escalation> escalations_to_remind(connection& db, instant now) {
    return db.all<escalation>("SELECT * FROM escalations WHERE remind_at <= ? ORDER BY remind_at LIMIT 500",
                              now);
}

}  // namespace countersign::store
