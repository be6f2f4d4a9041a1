#include "core/audit/verify.hpp"

#include <fmt/core.h>

#include <ostream>

#include "core/audit/log.hpp"
#include "core/store/audit.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

// Our own entries have one spelling, and reading them as JSON would take most of a verification's time.
std::string_view value_in(std::string_view entry, std::string_view key) {
    const auto at = entry.rfind(key);
    const auto rest = at == std::string_view::npos ? "" : entry.substr(at + key.size());
    return rest.substr(0, rest.find_first_of("\",}"));
}

// Whether the message or draft that an entry names still has the text that it had then. A blank one is
// noted, since only an erasure entry excuses it.
bool text_is_intact(store::connection& db, audit_kind kind, std::string_view entry, row_id seq,
                    std::map<row_id, row_id>& blank_since) {
    const auto id = [&](std::string_view key) { return parse_integer(value_in(entry, key)).value_or(0); };
    const auto matches = [&](const auto& row, std::string_view key, auto text) {
        if (row && row->salt.empty() && std::invoke(text, *row).empty()) {
            blank_since.emplace(row->conversation_id, seq);
            return true;
        }
        return row && to_hex(salted_digest(row->salt, std::invoke(text, *row))) == value_in(entry, key);
    };
    switch (kind) {
        case audit_kind::sent_outside:
        case audit_kind::message_received:
            return matches(store::find_message(db, id(R"("message":)")), R"("digest":")", &message::text);
        case audit_kind::draft_prepared:
        case audit_kind::draft_written:
        case audit_kind::draft_blocked:
            return matches(store::find_draft(db, id(R"("draft":)")), R"("digest":")", &draft::content);
        case audit_kind::draft_rejected:
            return matches(store::find_draft(db, id(R"("draft":)")), R"("reason_digest":")",
                           &draft::rejection);
        default: return true;
    }
}

}  // namespace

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
    if (approved->salt.empty() && approved->content().empty() && shown->text.empty()) {
        return {};  // erased, which the check of the chain accounts for
    }
    if (member(details, "digest") != to_hex(given.digest) ||
        salted_digest(approved->salt, approved->content()) != given.digest || shown->text != approved->text) {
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
    std::map<row_id, row_id> blank_since;
    store::each_audit_entry(db, [&](const store::audit_row& row) {
        const auto expected = verdict.entries + 1;
        const auto kind = from_name<audit_kind>(value_in(row.entry, R"(Z","kind":")"));
        if (row.seq != expected) {
            verdict.fault = fmt::format("entry {}: missing", expected);
        } else if (chain_hash(previous, row.entry) != row.hash) {
            verdict.fault = fmt::format("entry {}: changed since it was written", expected);
        } else if (kind && !text_is_intact(db, *kind, row.entry, row.seq, blank_since)) {
            verdict.fault = fmt::format("entry {}: was for another text than the one now stored", expected);
        } else {
            previous = row.hash;
            ++verdict.entries;
            if (kind == audit_kind::erased) {
                blank_since.erase(parse_integer(value_in(row.entry, R"("conversation":)")).value_or(0));
            }
            approvals_logged += kind == audit_kind::approved ? 1 : 0;
        }
        return verdict.fault.empty();
    });
    if (verdict.fault.empty() && !blank_since.empty()) {
        verdict.fault = fmt::format("entry {}: its text is gone, but no erasure is recorded",
                                    blank_since.begin()->second);
    }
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
