#pragma once

#include <functional>
#include <map>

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

// Goes on until it gives false.
using entry_visitor = std::function<bool(const audit_row&)>;

audit_head read_audit_head(connection& db);
void append_audit(connection& db, const audit_row& row);
std::optional<audit_row> find_audit_entry(connection& db, row_id seq);
void each_audit_entry(connection& db, row_id after, const entry_visitor& visit);

void mark_last_checkpoint(connection& db, row_id seq);
std::optional<audit_row> find_last_checkpoint(connection& db);

struct indexed_entry {
    row_id seq = 0;
    std::string terms;
    std::string at;
};

row_id entries_indexed(connection& db);
void add_to_audit_index(connection& db, const std::vector<indexed_entry>& entries);
// Newest first. An empty expression matches all.
void each_indexed_entry(connection& db, const std::string& expression, row_id after, row_id before,
                        const entry_visitor& visit);

struct entry_range {
    row_id first = 0;
    row_id last = 0;
};

// Holds at least the entries from one time up to the other.
entry_range entries_between(connection& db, const std::string& from, const std::string& until);

// What the log accounts for.
struct row_counts {
    std::int64_t messages = 0;
    std::int64_t drafts = 0;
    std::int64_t rejections = 0;
    std::int64_t blanks = 0;
    std::int64_t approvals = 0;
    std::int64_t attempts = 0;
    std::int64_t rates = 0;
    std::int64_t credentials = 0;
};

row_counts count_rows(connection& db);

// A fingerprint of each setting as it was when last logged.
std::map<std::string, bytes> settings_seen(connection& db);
void replace_settings_seen(connection& db, const std::map<std::string, bytes>& fingerprints);

std::optional<instant> restored_at(connection& db);
void mark_restored(connection& db, instant now);

}  // namespace countersign::store
