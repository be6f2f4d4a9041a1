#include "core/store/audit.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

audit_head read_audit_head(connection& db) {
    return db
        .one<audit_head>(
            "SELECT (SELECT seq FROM sqlite_sequence WHERE name = 'audit'), "
            "(SELECT hash FROM audit ORDER BY seq DESC LIMIT 1)")
        .value();
}

void append_audit(connection& db, const audit_row& row) { db.run("INSERT INTO audit VALUES (?, ?, ?)", row); }

std::optional<audit_row> find_audit_entry(connection& db, row_id seq) {
    return db.one<audit_row>("SELECT * FROM audit WHERE seq = ?", seq);
}

void each_audit_entry(connection& db, const std::function<bool(const audit_row&)>& visit) {
    db.each<audit_row>(visit, "SELECT * FROM audit ORDER BY seq");
}

}  // namespace countersign::store
