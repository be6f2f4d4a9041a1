#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/audit.hpp"

namespace countersign {

// How an approved message came to be sent.
struct story {
    message sent;
    approval given;
    std::vector<message> questions;
    std::vector<draft> drafts;              // oldest first
    std::vector<std::string> acknowledged;  // figures
    std::vector<store::audit_row> entries;  // oldest first
};

result<story> story_of(txn& tx, row_id message_id);

}  // namespace countersign
