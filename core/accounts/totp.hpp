#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

// A second factor, as in RFC 6238, with recovery codes.
namespace countersign {

// Gives the secret in base 32. It counts only once `finish_totp` has seen a code from it.
std::string begin_totp(store::connection& db, const user& person);
// Gives the recovery codes.
result<std::vector<std::string>> finish_totp(store::connection& db, instant now, const actor& by,
                                             const std::string& code);

// Whether it is their current code or a recovery code. Neither works twice.
bool spend_code(store::connection& db, instant now, const user& person, const std::string& code);

void reset_totp(store::connection& db, instant now, const user& person, const authority& source);
void require_totp(store::connection& db, instant now, const actor& by, bool required);

// Whether this sign-in must set up TOTP before it does anything else.
bool must_set_up_totp(store::connection& db, const actor& by);

}  // namespace countersign
