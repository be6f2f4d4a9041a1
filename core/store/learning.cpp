#include "core/store/learning.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void add_correction(connection& db, row_id message_id, intent corrected) {
    db.run("INSERT OR REPLACE INTO corrections VALUES (?, ?)", message_id, corrected);
}

std::vector<example> corrections(connection& db) {
    return db.all<example>(
        "SELECT c.intent, m.text FROM corrections c JOIN messages m ON m.id = c.message_id WHERE m.text <> "
        "'' ORDER BY m.id");
}

std::int64_t corrections_mark(connection& db) {
    return db
        .one<std::int64_t>(
            "SELECT total(message_id * (length(intent) + 31 * unicode(intent))) FROM corrections")
        .value();
}

std::optional<router_state> load_router(connection& db) {
    return db.one<router_state>("SELECT * FROM router");
}

void save_router(connection& db, const router_state& state) {
    db.run("DELETE FROM router");
    db.run("INSERT INTO router VALUES (?, ?, ?, ?)", state);
}

void add_confirmation(connection& db, const std::string& digest, const std::string& by, instant now) {
    db.run("INSERT OR REPLACE INTO confirmations VALUES (?, ?, ?)", digest, by, now);
}

std::optional<instant> confirmed_at(connection& db, const std::string& digest) {
    return db.one<instant>("SELECT at FROM confirmations WHERE digest = ?", digest);
}

void remember_source(connection& db, const std::string& source) {
    db.run("INSERT OR IGNORE INTO knowledge_history VALUES (?, ?)", sha256({source}), source);
}

std::vector<std::string> knowledge_history(connection& db) {
    return db.all<std::string>("SELECT source FROM knowledge_history");
}

void add_embedding(connection& db, const bytes& key, const bytes& vector) {
    db.run("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", key, vector);
}

std::optional<bytes> find_embedding(connection& db, const bytes& key) {
    return db.one<bytes>("SELECT vector FROM embeddings WHERE key = ?", key);
}

}  // namespace countersign::store
