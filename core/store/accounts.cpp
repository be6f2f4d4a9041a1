#include "core/store/accounts.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_user(connection& db, const user& person, const std::string& password_hash) {
    return db.insert("INSERT INTO users VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", person, password_hash);
}

user load_user(connection& db, row_id id) {
    return db.one<user>("SELECT * FROM users WHERE id = ?", id).value();
}

std::optional<user> find_user(connection& db, const std::string& name) {
    return db.one<user>("SELECT * FROM users WHERE name = ?", name);
}

std::optional<std::string> find_password_hash(connection& db, const std::string& name) {
    return db.one<std::string>("SELECT password_hash FROM users WHERE name = ?", name);
}

row_id add_credential(connection& db, const credential& proof, const bytes& digest, instant now,
                      std::optional<instant> ends_at) {
    return db.insert("INSERT INTO credentials VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?)", proof, digest, now,
                     ends_at);
}

std::optional<actor> find_actor(connection& db, const bytes& digest, credential_kind kind, instant now) {
    const auto proof = db.one<credential>(
        "SELECT * FROM credentials WHERE digest = ? AND kind = ? AND (ends_at IS NULL OR ends_at > ?)",
        digest, kind, now);
    return proof ? std::optional(actor{load_user(db, proof->user_id), *proof}) : std::nullopt;
}

void end_credential(connection& db, row_id id, instant now) {
    db.run("UPDATE credentials SET ends_at = ? WHERE id = ?", now, id);
}

}  // namespace countersign::store
