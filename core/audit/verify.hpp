#pragma once

#include <iosfwd>

#include "core/audit/checkpoint.hpp"

namespace countersign {

struct audit_verdict {
    std::int64_t entries = 0;
    std::int64_t approvals = 0;
    std::int64_t signed_through = 0;
    std::string fault;  // names the first bad entry; empty if there is none
};

// What the verifier holds apart from the log.
struct anchors {
    std::vector<std::string> keys;  // each must have been in force at some time
    saved_checkpoints checkpoints;
};

// Checks the chain and its signatures, and the live tables against it.
audit_verdict verify_database(store::connection& db, const anchors& trusted);
audit_verdict verify_export(std::istream& lines, const anchors& trusted);

}  // namespace countersign
