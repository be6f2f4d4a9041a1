#include "core/store/rates.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_rate(connection& db, const rate& added) {
    return db.insert("INSERT INTO rates VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", added);
}

std::optional<rate> find_rate(connection& db, row_id id) {
    return db.one<rate>("SELECT * FROM rates WHERE id = ?", id);
}

std::vector<rate> latest_rates(connection& db, std::int64_t limit) {
    return db.all<rate>("SELECT * FROM rates WHERE value <> '' ORDER BY id DESC LIMIT ?", limit);
}

// Hops from name to name, so that years of history cost nothing.
std::vector<rate> current_rates(connection& db) {
    return db.all<rate>(
        "WITH RECURSIVE names (name) AS (SELECT min(name) FROM rates UNION ALL "
        "SELECT (SELECT min(name) FROM rates WHERE name > names.name) FROM names WHERE name IS NOT NULL) "
        "SELECT r.* FROM names JOIN rates r ON r.id = (SELECT max(id) FROM rates WHERE name = names.name) "
        "WHERE r.value <> ''");
}

}  // namespace countersign::store
