#pragma once

#include <functional>

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

struct audit_row {
    row_id seq = 0;
    std::string entry;
    bytes hash;
};

struct audit_head {
    row_id last_seq = 0;  // the highest ever used, even if that entry is gone
    bytes hash;           // empty before the first entry
};

audit_head read_audit_head(connection& db);
void append_audit(connection& db, const audit_row& row);
std::optional<audit_row> find_audit_entry(connection& db, row_id seq);
void each_audit_entry(connection& db, const std::function<bool(const audit_row&)>& visit);

}  // namespace countersign::store
