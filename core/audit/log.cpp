#include "core/audit/log.hpp"

#include <fmt/format.h>

#include "core/store/audit.hpp"

namespace countersign {
namespace {

json describe_actor(const actor& by) {
    return {
        {"user", by.person.id},
        {"name", by.person.name},
        {"role", by.person.role},
        {"sales", by.person.in_sales},
        {"credential", {{"id", by.proof.id}, {"kind", by.proof.kind}, {"issued_by", by.proof.issued_by}}}};
}

}  // namespace

std::string entry_text(row_id seq, std::string_view at, audit_kind kind, const actor* by,
                       std::optional<row_id> conversation_id, const json& details) {
    return fmt::format(R"({{"seq":{},"at":"{}","kind":"{}","by":{},"conversation":{},"details":{}}})", seq,
                       at, name_of(kind), by ? to_text(describe_actor(*by)) : "null",
                       conversation_id ? std::to_string(*conversation_id) : "null", to_text(details));
}

row_id audit(store::connection& db, instant now, audit_kind kind, std::optional<row_id> conversation_id,
             const json& details, const actor* by) {
    // Read each time: commands in other processes append too.
    const auto head = store::read_audit_head(db);
    store::audit_row row{head.last_seq + 1};
    row.entry = entry_text(row.seq, to_iso(now), kind, by, conversation_id, details);
    row.hash = chain_hash(head.hash, row.entry);
    store::append_audit(db, row);
    return row.seq;
}

bytes chain_hash(const bytes& previous, std::string_view entry) { return sha256({as_text(previous), entry}); }

bytes recipient_digest(const draft& approved, const std::string& channel, const approval& given) {
    return salted_digest(approved.salt,
                         fmt::format("{}\n{}\n{}", channel, given.phone, given.recipient_user_id));
}

std::string basis_digest(const draft& written) {
    constexpr std::size_t digits = 32;
    return to_hex(salted_digest(written.salt, fmt::format("{}\n{}\n{}", fmt::join(written.answers, ","),
                                                          written.sources, written.findings)))
        .substr(0, digits);
}

}  // namespace countersign
