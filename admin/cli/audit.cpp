#include <fmt/core.h>

#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "core/audit/verify.hpp"
#include "core/store/connection.hpp"

namespace countersign::cli {

void verify_audit(const folder& home) {
    const auto verdict =
        store::connection(instance(home).database(), store::access::read).transact(countersign::verify_audit);
    if (!verdict.fault.empty()) {
        throw std::runtime_error("the audit log does not verify: " + verdict.fault);
    }
    std::cout << fmt::format("The audit log verifies: {} entries, {} approvals.\n", verdict.entries,
                             verdict.approvals);
}

void export_audit(const folder& home) {
    store::connection database(instance(home).database(), store::access::read);
    countersign::export_audit(database, std::cout);
}

}  // namespace countersign::cli
