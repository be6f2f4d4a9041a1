#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "core/base/names.hpp"
#include "core/base/time.hpp"

namespace countersign {

using row_id = std::int64_t;

BOOST_DEFINE_ENUM_CLASS(role, operator_, auditor, admin)
BOOST_DEFINE_ENUM_CLASS(team, sales, front_desk)
// A link can only be exchanged for a sign-in, once.
BOOST_DEFINE_ENUM_CLASS(credential_kind, sign_in, token, link)

struct user {
    row_id id = 0;
    std::string name;
    countersign::role role = role::auditor;
    bool in_sales = false;
    bool in_front_desk = false;
    bool disabled = false;
    bool has_totp = false;
    std::string oidc_subject;  // the provider and its id for them, if it is they who vouch

    bool may_reply() const { return role != role::auditor && !disabled; }
    bool may_answer_price() const { return may_reply() && (role == role::admin || in_sales); }
    auto rights() const { return std::tuple(role, in_sales, in_front_desk, disabled); }
};

struct credential {
    row_id id = 0;
    row_id user_id = 0;
    credential_kind kind = credential_kind::token;
    std::string issued_by;  // who made a token or a link; how a sign-in was proved
    std::string label;
    bool read_only = false;
    instant created_at;
    instant ends_at;
    instant used_at;
};

// A person, and how they proved it for this request.
struct actor {
    user person;
    credential proof;
};

// Who changes an account: a signed-in person, or else something that `name` describes, such as a command.
struct authority {
    std::string name;
    const actor* by = nullptr;

    static authority of(const actor& by) { return {by.person.name, &by}; }
};

}  // namespace countersign
