#include "core/audit/checkpoint.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <boost/algorithm/string/erase.hpp>

#include "core/audit/log.hpp"

namespace countersign {

std::string checkpoint::statement() const {
    return fmt::format("countersign checkpoint {} {} {} {}", seq, at, head.empty() ? "-" : head,
                       next_key.empty() ? "-" : next_key);
}

json checkpoint::details() const {
    return {{"head", head}, {"key", key}, {"next_key", next_key}, {"signature", signature}};
}

checkpoint append_checkpoint(store::connection& db, instant now, const signing_key& key,
                             const std::string& next_key) {
    const auto head = store::read_audit_head(db);
    checkpoint made{head.last_seq + 1, to_iso(now), to_hex(head.hash), key.public_key(), next_key};
    made.signature = key.sign(made.statement());
    store::mark_last_checkpoint(db, audit(db, now, audit_kind::checkpoint, std::nullopt, made.details()));
    return made;
}

std::optional<checkpoint> checkpoint_in(const store::audit_row& row) {
    const auto entry = parse_json(row.entry);
    const auto& details = member(entry, "details");
    checkpoint found{row.seq,
                     text_member(entry, "at"),
                     text_member(details, "head"),
                     text_member(details, "key"),
                     text_member(details, "next_key"),
                     text_member(details, "signature")};
    return row.entry == entry_text(row.seq, found.at, audit_kind::checkpoint, nullptr, std::nullopt,
                                   found.details())
               ? std::optional(std::move(found))
               : std::nullopt;
}

std::optional<checkpoint> last_checkpoint(store::connection& db) {
    const auto row = store::find_last_checkpoint(db);
    return row ? checkpoint_in(*row) : std::nullopt;
}

saved_checkpoints find_checkpoint_lines(std::string_view text) {
    static const RE2 line(
        R"((countersign\s+checkpoint\s+(\d{1,18})\s+\S+\s+[\w-]+\s+[\w-]+\s+[0-9a-f]{128}))");
    saved_checkpoints found;
    // A mailbox has them with soft line breaks.
    auto joined = boost::erase_all_copy(std::string(text), "=\r\n");
    boost::erase_all(joined, "=\n");
    re2::StringPiece rest(joined);
    std::string whole;
    for (row_id seq = 0; RE2::FindAndConsume(&rest, line, &whole, &seq);) {
        // Mail wraps long lines.
        RE2::GlobalReplace(&whole, R"(\s+)", " ");
        found.emplace(seq, whole);
    }
    return found;
}

std::string export_statement(const store::audit_head& head) {
    return fmt::format("countersign export {} {}", head.last_seq, to_hex(head.hash));
}

std::string export_seal(const store::audit_head& head, const std::string& signature) {
    return fmt::format(R"({{"kind":"export_end","entries":{},"signature":"{}"}})", head.last_seq, signature);
}

}  // namespace countersign
