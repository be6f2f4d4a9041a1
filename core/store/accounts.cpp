#include "core/store/accounts.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_user(connection& db, const user& person, const std::string& password_hash) {
    return db.insert("INSERT INTO users VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, x'', x'', 0)", person,
                     password_hash);
}

void update_user(connection& db, const user& changed) {
    db.run("UPDATE users SET role = ?, in_sales = ?, in_front_desk = ?, disabled = ? WHERE id = ?",
           changed.role, changed.in_sales, changed.in_front_desk, changed.disabled, changed.id);
}

user load_user(connection& db, row_id id) {
    return db.one<user>("SELECT * FROM users WHERE id = ?", id).value();
}

std::optional<user> find_user(connection& db, const std::string& name) {
    return db.one<user>("SELECT * FROM users WHERE name = ?", name);
}

std::optional<user> find_oidc_user(connection& db, const std::string& subject) {
    return db.one<user>("SELECT * FROM users WHERE oidc_subject = ?", subject);
}

std::vector<user> list_users(connection& db) { return db.all<user>("SELECT * FROM users ORDER BY name"); }

std::optional<std::string> find_password_hash(connection& db, const std::string& name) {
    return db.one<std::string>(
        "SELECT password_hash FROM users WHERE name = ? AND password_hash <> '' AND NOT disabled", name);
}

void set_password_hash(connection& db, row_id user_id, const std::string& hash) {
    db.run("UPDATE users SET password_hash = ? WHERE id = ?", hash, user_id);
}

row_id add_credential(connection& db, const credential& proof, const bytes& digest) {
    return db.insert("INSERT INTO credentials VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?)", proof,
                     digest);
}

std::optional<credential> find_credential(connection& db, row_id id) {
    return db.one<credential>("SELECT * FROM credentials WHERE id = ?", id);
}

std::optional<actor> find_actor(connection& db, const bytes& digest, credential_kind kind, instant now) {
    const auto proof = db.one<credential>(
        "SELECT * FROM credentials WHERE digest = ? AND kind = ? AND ends_at > ?", digest, kind, now);
    return proof ? std::optional(actor{load_user(db, proof->user_id), *proof}) : std::nullopt;
}

std::vector<credential> valid_tokens(connection& db, instant now) {
    return db.all<credential>(
        "SELECT * FROM credentials WHERE kind = 'token' AND ends_at > ? ORDER BY id DESC", now);
}

void mark_used(connection& db, row_id credential_id, instant now) {
    db.run("UPDATE credentials SET used_at = ? WHERE id = ?", now, credential_id);
}

void end_credential(connection& db, row_id id, instant now) {
    db.run("UPDATE credentials SET ends_at = ? WHERE id = ?", now, id);
}

std::vector<row_id> end_credentials_of(connection& db, row_id user_id, instant now) {
    return db.all<row_id>(
        "UPDATE credentials SET ends_at = ?2 WHERE user_id = ?1 AND ends_at > ?2 RETURNING id", user_id, now);
}

std::vector<row_id> end_sign_ins_of(connection& db, std::optional<row_id> user_id, row_id spared,
                                    instant now) {
    return db.all<row_id>(
        "UPDATE credentials SET ends_at = ?3 WHERE user_id = coalesce(?1, user_id) AND id <> ?2 AND ends_at "
        "> ?3 AND kind <> 'token' RETURNING id",
        user_id, spared, now);
}

totp_state load_totp(connection& db, row_id user_id) {
    return db.one<totp_state>("SELECT totp_secret, totp_pending, totp_step FROM users WHERE id = ?", user_id)
        .value();
}

void save_totp(connection& db, row_id user_id, const totp_state& state) {
    db.run(
        "UPDATE users SET totp_secret = ?1, totp_pending = ?2, totp_step = ?3, has_totp = length(?1) > 0 "
        "WHERE id = ?4",
        state, user_id);
}

void replace_recovery_codes(connection& db, row_id user_id, const std::vector<bytes>& digests) {
    db.run("DELETE FROM recovery_codes WHERE user_id = ?", user_id);
    for (const auto& digest : digests) {
        db.run("INSERT INTO recovery_codes VALUES (?, ?)", user_id, digest);
    }
}

bool take_recovery_code(connection& db, row_id user_id, const bytes& digest) {
    return db.run("DELETE FROM recovery_codes WHERE user_id = ? AND digest = ?", user_id, digest) > 0;
}

bool is_totp_required(connection& db) { return db.one<bool>("SELECT require_totp FROM instance").value(); }

void set_totp_required(connection& db, bool required) {
    db.run("UPDATE instance SET require_totp = ?", required);
}

}  // namespace countersign::store
