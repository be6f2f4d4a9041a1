#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

row_id add_user(connection& db, const user& person, const std::string& password_hash);
user load_user(connection& db, row_id id);
std::optional<user> find_user(connection& db, const std::string& name);
std::optional<std::string> find_password_hash(connection& db, const std::string& name);

row_id add_credential(connection& db, const credential& proof, const bytes& digest, instant now,
                      std::optional<instant> ends_at);
std::optional<actor> find_actor(connection& db, const bytes& digest, credential_kind kind, instant now);
void end_credential(connection& db, row_id id, instant now);

}  // namespace countersign::store
