#pragma once

#include "core/audit/checkpoint.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(export_format, jsonl, csv)

// The log up to a head that has just been signed, a piece at a time.
class log_export {
public:
    log_export(export_format format, const store::audit_head& head, const signing_key& key);

    // Nothing once it is all out.
    std::optional<std::string> next_piece(store::connection& db);

private:
    export_format format_;
    row_id last_seq_;
    std::string seal_;
    row_id written_ = 0;
};

// An entry as the API shows it.
json describe_entry(store::connection& db, const store::audit_row& row);

}  // namespace countersign
