#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

constexpr std::int64_t usual_token_days = 90;
constexpr std::chrono::minutes link_life(30);

// Gives the secret. Only its digest is stored. `wanted` needs its kind and who issues it.
result<std::string> issue_credential(store::connection& db, instant now, const user& holder,
                                     credential wanted, std::chrono::seconds life, const actor* by = nullptr);
result<std::string> issue_token(store::connection& db, instant now, const user& holder, credential wanted,
                                std::int64_t days, const actor* by = nullptr);

// A sign-in must also have been used within `idle_limit`.
std::optional<actor> authenticate(store::connection& db, instant now, credential_kind kind,
                                  std::string_view secret, std::chrono::seconds idle_limit);

bool is_still_valid(store::connection& db, instant now, row_id credential_id,
                    std::chrono::seconds idle_limit);

// Spends it.
std::optional<user> redeem_link(store::connection& db, instant now, std::string_view secret);

// One's own; an admin may end anyone's.
result<void> revoke_credential(store::connection& db, instant now, const actor& by, row_id credential_id);

}  // namespace countersign
