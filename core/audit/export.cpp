#include "core/audit/export.hpp"

#include <fmt/core.h>

#include "core/store/conversations.hpp"
#include "core/text/sheet.hpp"

namespace countersign {
namespace {

std::string export_line(const store::audit_row& row) {
    return fmt::format("{},\"hash\":\"{}\"}}\n", std::string_view(row.entry).substr(0, row.entry.size() - 1),
                       to_hex(row.hash));
}

// It names no customer either, so that an erasure need not chase it.
std::string sheet_line(store::connection& db, const store::audit_row& row) {
    const auto entry = describe_entry(db, row);
    const auto& by = member(entry, "by");
    return spreadsheet_line(
        {std::to_string(row.seq), text_member(entry, "at"), text_member(entry, "kind"),
         text_member(by, "name"), text_member(by, "role"), text_member(member(by, "credential"), "kind"),
         text_member(member(by, "credential"), "id"), text_member(entry, "conversation"),
         text_member(entry, "channel"), to_text(member(entry, "details")), to_hex(row.hash)});
}

}  // namespace

log_export::log_export(export_format format, const store::audit_head& head, const signing_key& key)
    : format_(format),
      last_seq_(head.last_seq),
      seal_(export_seal(head, key.sign(export_statement(head))) + '\n') {}

std::optional<std::string> log_export::next_piece(store::connection& db) {
    constexpr std::size_t piece_bytes = 256 << 10;
    if (written_ == last_seq_) {
        return std::nullopt;
    }
    const bool as_sheet = format_ == export_format::csv;
    std::string piece;
    if (as_sheet && written_ == 0) {
        piece.append(byte_order_mark)
            .append(csv_line({"entry", "time (UTC)", "kind", "person", "role", "credential", "credential id",
                              "conversation", "channel", "details", "hash"}));
    }
    store::each_audit_entry(db, written_, [&](const store::audit_row& row) {
        piece += as_sheet ? sheet_line(db, row) : export_line(row);
        written_ = row.seq;
        return written_ < last_seq_ && piece.size() < piece_bytes;
    });
    if (piece.empty()) {
        throw std::runtime_error("entries were removed from the log while it was being exported");
    }
    return written_ == last_seq_ && !as_sheet ? piece + seal_ : piece;
}

json describe_entry(store::connection& db, const store::audit_row& row) {
    auto entry = parse_json(row.entry);
    if (!entry.is_object()) {
        entry = {{"seq", row.seq}, {"at", instant()},         {"kind", "unreadable"},
                 {"by", nullptr},  {"conversation", nullptr}, {"details", json::object()}};
    }
    const auto chat =
        store::find_conversation(db, parse_integer(text_member(entry, "conversation")).value_or(0));
    entry.update({{"hash", to_hex(row.hash)},
                  {"channel", chat ? json(chat->channel) : member(entry["details"], "channel")},
                  {"customer", chat ? json(chat->customer_id()) : json()}});
    return entry;
}

}  // namespace countersign
