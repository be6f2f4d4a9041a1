#pragma once

#include <set>

#include "core/audit/entry_view.hpp"
#include "core/store/audit.hpp"

namespace countersign {

// Holds the live tables to the log, an entry at a time. Each step gives its fault, or empty.
class cross_check {
public:
    explicit cross_check(store::connection& db) : db_(db) {}

    std::string take(const store::audit_row& row, const entry_view& entry);
    // Finds rows that no entry accounts for.
    std::string finish() const;

private:
    std::string check_message(const entry_view& entry, direction way);
    std::string check_draft(const entry_view& entry);
    std::string check_rejection(const entry_view& entry);
    std::string check_approval(row_id seq, const entry_view& entry);
    std::string check_send(const entry_view& entry, std::optional<send_state> state);
    std::string check_erasure(const json& details);
    std::string check_rate(const entry_view& entry);
    std::string check_credential(const json& details);
    void note_place(row_id conversation_id, const entry_view& entry);
    std::string follow_merge(const entry_view& entry);

    store::connection& db_;
    store::row_counts logged_;
    std::map<row_id, user> people_;  // as the log has them so far
    // Sends whose state in the log is not yet the stored one. Few are at any point, so memory stays flat.
    std::map<row_id, send_state> under_way_;
    // Where rows are stored that the log so far has in another conversation, which a merge must explain.
    std::map<row_id, std::set<row_id>> moved_;
};

// Empty if the draft, the recipient and the approver are as the log recorded them.
std::string fault_in_approval(store::connection& db, const approval& given);

}  // namespace countersign
