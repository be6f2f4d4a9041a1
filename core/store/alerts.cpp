#include "core/store/alerts.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void add_alert(connection& db, const alert& added) {
    db.run("INSERT INTO alerts VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", added);
}

std::vector<alert> oldest_alerts(connection& db, const std::string& target, std::int64_t limit) {
    return db.all<alert>("SELECT * FROM alerts WHERE target = ? ORDER BY id LIMIT ?", target, limit);
}

std::int64_t count_alerts(connection& db, const std::string& target) {
    return db.one<std::int64_t>("SELECT count(*) FROM alerts WHERE target = ?", target).value();
}

void drop_alerts_through(connection& db, const std::string& target, row_id last) {
    db.run("DELETE FROM alerts WHERE target = ? AND id <= ?", target, last);
}

void drop_alerts_before(connection& db, instant oldest_kept) {
    db.run("DELETE FROM alerts WHERE at < ?", oldest_kept);
}

std::optional<instant> chore_done_at(connection& db, const std::string& name) {
    return db.one<instant>("SELECT done_at FROM chores WHERE name = ?", name);
}

void mark_chore_done(connection& db, const std::string& name, instant now) {
    db.run("INSERT OR REPLACE INTO chores VALUES (?, ?)", name, now);
}

}  // namespace countersign::store
