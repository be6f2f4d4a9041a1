#pragma once

#include <iosfwd>

#include "core/conversation/shop.hpp"

namespace countersign {

struct audit_verdict {
    std::int64_t entries = 0;
    std::int64_t approvals = 0;
    std::string fault;  // names the first bad entry; empty if there is none
};

// Checks the chain, then every approval and outgoing message against it.
audit_verdict verify_audit(store::connection& db);

// Empty if the draft, the recipient and the approver are as the log recorded them.
std::string fault_in_approval(store::connection& db, const approval& given);

// JSON Lines: each entry as it was hashed, with its hash as a last member.
void export_audit(store::connection& db, std::ostream& out);

}  // namespace countersign
