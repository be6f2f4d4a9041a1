#pragma once

#include "core/audit/log.hpp"
#include "core/store/audit.hpp"

// Filters over the log, through an index that follows it a moment later.
namespace countersign {

void index_entries(store::connection& db, std::int64_t limit);

// Each member that is set narrows it.
struct log_filter {
    std::optional<row_id> user_id;  // who acted, or whose account it concerns
    std::string credential;         // a kind, or an id
    std::optional<std::vector<row_id>> conversations;
    std::string channel;
    std::optional<audit_kind> kind;
    std::optional<instant> from;
    std::optional<instant> before;
};

// Those numbered between `after` and `before`, newest first.
std::vector<store::audit_row> search_log(store::connection& db, const log_filter& wanted, row_id after,
                                         row_id before, std::int64_t limit);

}  // namespace countersign
