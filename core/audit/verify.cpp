#include "core/audit/verify.hpp"

#include <fmt/core.h>

#include <ostream>

#include "core/audit/log.hpp"
#include "core/store/audit.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"

namespace countersign {

std::string fault_in_approval(store::connection& db, const approval& given) {
    const auto fault = [&](std::string_view what) {
        return fmt::format("entry {}: approval {} {}", given.audit_seq, given.id, what);
    };
    const auto row = store::find_audit_entry(db, given.audit_seq);
    const auto entry = parse_json(row ? row->entry : "");
    const auto& details = member(entry, "details");
    if (member(entry, "kind") != "approved" || member(details, "draft") != given.draft_id ||
        member(member(entry, "by"), "user") != given.user_id) {
        return fault("is not the one that the log records");
    }
    const auto approved = store::find_draft(db, given.draft_id);
    const auto queued = store::outbox_of_approval(db, given.id);
    const auto shown = queued ? store::find_message(db, queued->message_id) : std::nullopt;
    if (!approved || !shown) {
        return fault("has lost its draft or its message");
    }
    if (member(details, "digest") != to_hex(given.digest) ||
        salted_digest(approved->salt, approved->text) != given.digest || shown->text != approved->text) {
        return fault("was for another text than the one now stored");
    }
    if (member(details, "recipient") != to_hex(recipient_digest(*approved, queued->channel, given))) {
        return fault("was for another recipient than the one now stored");
    }
    return {};
}

audit_verdict verify_audit(store::connection& db) {
    audit_verdict verdict;
    bytes previous;
    std::int64_t approvals_logged = 0;
    store::each_audit_entry(db, [&](const store::audit_row& row) {
        const auto expected = verdict.entries + 1;
        if (row.seq != expected) {
            verdict.fault = fmt::format("entry {}: missing", expected);
        } else if (chain_hash(previous, row.entry) != row.hash) {
            verdict.fault = fmt::format("entry {}: changed since it was written", expected);
        } else {
            previous = row.hash;
            ++verdict.entries;
            approvals_logged += row.entry.find(R"(Z","kind":"approved",)") != std::string::npos ? 1 : 0;
        }
        return verdict.fault.empty();
    });
    if (verdict.fault.empty() && store::read_audit_head(db).last_seq != verdict.entries) {
        verdict.fault = fmt::format("entry {}: missing from the end of the log", verdict.entries + 1);
    }
    if (verdict.fault.empty()) {
        store::each_approval(db, [&](const approval& given) {
            ++verdict.approvals;
            verdict.fault = fault_in_approval(db, given);
            return verdict.fault.empty();
        });
    }
    if (verdict.fault.empty()) {
        if (const auto stray = store::outbound_message_without_approval(db)) {
            verdict.fault = fmt::format("message {}: outgoing, but has no approval", *stray);
        } else if (approvals_logged != verdict.approvals) {
            verdict.fault = fmt::format("the log records {} approvals, but {} are stored", approvals_logged,
                                        verdict.approvals);
        }
    }
    return verdict;
}

void export_audit(store::connection& db, std::ostream& out) {
    store::each_audit_entry(db, [&](const store::audit_row& row) {
        out << std::string_view(row.entry).substr(0, row.entry.size() - 1) << R"(,"hash":")"
            << to_hex(row.hash) << "\"}\n";
        return out.good();
    });
}

}  // namespace countersign
