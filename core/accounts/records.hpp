#pragma once

#include <cstdint>
#include <string>

#include "core/base/names.hpp"

namespace countersign {

using row_id = std::int64_t;

BOOST_DEFINE_ENUM_CLASS(role, operator_, auditor, admin)
BOOST_DEFINE_ENUM_CLASS(team, sales, front_desk)
BOOST_DEFINE_ENUM_CLASS(credential_kind, sign_in, token)

struct user {
    row_id id = 0;
    std::string name;
    countersign::role role = role::auditor;
    bool in_sales = false;
    bool in_front_desk = false;

    bool may_reply() const { return role != role::auditor; }
    bool may_answer_price() const { return role == role::admin || (role == role::operator_ && in_sales); }
};

struct credential {
    row_id id = 0;
    row_id user_id = 0;
    credential_kind kind = credential_kind::token;
    std::string issued_by;
};

// A person, and how they proved it for this request.
struct actor {
    user person;
    credential proof;
};

}  // namespace countersign
