#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

constexpr std::chrono::hours sign_in_life(12);

// Argon2id. Both take tens of milliseconds and 64 MB, so keep them off the event loop and the writer.
result<std::string> hash_password(const std::string& password);
// Takes as long without a hash, so that timing does not tell which names exist.
bool password_matches(const std::optional<std::string>& hash, const std::string& password);

result<user> add_user(store::connection& db, instant now, user person, const std::string& password_hash,
                      const std::string& added_by);

// Gives the secret. Only its digest is stored.
result<std::string> issue_credential(store::connection& db, instant now, const std::string& user_name,
                                     credential_kind kind, const std::string& issued_by);

std::optional<actor> authenticate(store::connection& db, instant now, credential_kind kind,
                                  std::string_view secret);

void revoke_credential(store::connection& db, instant now, const actor& holder);

}  // namespace countersign
