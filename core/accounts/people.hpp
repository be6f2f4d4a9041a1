#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// With an empty hash, no password signs them in.
result<user> add_user(store::connection& db, instant now, user person, const std::string& password_hash,
                      const authority& source);
result<user> require_user(store::connection& db, const std::string& name);

// Stores their role, teams and whether they are disabled. Disabling ends all their credentials.
result<void> change_user(store::connection& db, instant now, const user& changed, const authority& source);

// Ends their sign-ins, but for the one that asks.
result<void> set_password(store::connection& db, instant now, const user& person,
                          const std::string& password_hash, const authority& source);

// The person whom an OpenID Connect provider describes, added or brought up to date. Without `has_role`,
// whatever credentials they hold end.
BOOST_DEFINE_ENUM_CLASS(oidc_failure, expired, provider, no_role, name_taken, disabled)
boost::system::result<user, oidc_failure> admit_from_provider(store::connection& db, instant now,
                                                              user described, bool has_role);

inline const std::string by_provider = "OpenID Connect";

}  // namespace countersign
