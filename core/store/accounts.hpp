#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

row_id add_user(connection& db, const user& person, const std::string& password_hash);
void update_user(connection& db, const user& changed);
user load_user(connection& db, row_id id);
std::optional<user> find_user(connection& db, const std::string& name);
std::optional<user> find_oidc_user(connection& db, const std::string& subject);
std::vector<user> list_users(connection& db);
// Nothing for someone who has no password or is disabled.
std::optional<std::string> find_password_hash(connection& db, const std::string& name);
void set_password_hash(connection& db, row_id user_id, const std::string& hash);

row_id add_credential(connection& db, const credential& proof, const bytes& digest);
std::optional<credential> find_credential(connection& db, row_id id);
std::optional<actor> find_actor(connection& db, const bytes& digest, credential_kind kind, instant now);
std::vector<credential> valid_tokens(connection& db, instant now);
void mark_used(connection& db, row_id credential_id, instant now);
void end_credential(connection& db, row_id id, instant now);
// Both give those that they ended, for the log. With no person named, it is everyone's.
std::vector<row_id> end_credentials_of(connection& db, row_id user_id, instant now);
std::vector<row_id> end_sign_ins_of(connection& db, std::optional<row_id> user_id, row_id spared,
                                    instant now);

struct totp_state {
    bytes secret;
    bytes pending;
    std::int64_t last_step = 0;
};

totp_state load_totp(connection& db, row_id user_id);
void save_totp(connection& db, row_id user_id, const totp_state& state);
void replace_recovery_codes(connection& db, row_id user_id, const std::vector<bytes>& digests);
bool take_recovery_code(connection& db, row_id user_id, const bytes& digest);
bool is_totp_required(connection& db);
void set_totp_required(connection& db, bool required);

}  // namespace countersign::store
