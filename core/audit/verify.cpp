#include "core/audit/verify.hpp"

#include <fmt/core.h>

#include <istream>

#include "core/audit/cross_check.hpp"
#include "core/text/sheet.hpp"

namespace countersign {
namespace {

// Follows the hashes, the signatures and the succession of keys. Each step gives its fault, or empty.
class chain_reader {
public:
    explicit chain_reader(anchors trusted) : unmet_(std::move(trusted)) {}

    std::string take(const store::audit_row& row, const entry_view& entry) {
        if (row.seq != head_.last_seq + 1) {
            return "missing, or out of order";
        }
        if (chain_hash(head_.hash, row.entry) != row.hash) {
            return "changed since it was written";
        }
        const bool is_saved = !unmet_.checkpoints.empty() && unmet_.checkpoints.begin()->first <= row.seq;
        if (entry.kind_name() == "checkpoint" || is_saved) {
            if (auto fault = take_checkpoint(checkpoint_in(row), is_saved); !fault.empty()) {
                return fault;
            }
        }
        approvals_ += entry.kind_name() == "approved" ? 1 : 0;
        head_ = {row.seq, row.hash};
        return {};
    }

    std::string finish() const {
        if (!unmet_.checkpoints.empty()) {
            return fmt::format(
                "the log ends at entry {}, but a saved checkpoint is entry {}: it was cut short, rolled back "
                "or copied earlier",
                head_.last_seq, unmet_.checkpoints.begin()->first);
        }
        return unmet_.keys.empty() ? "" : "the log was never signed with this key";
    }

    const store::audit_head& head() const { return head_; }
    const std::string& key() const { return key_; }
    audit_verdict verdict(std::string fault) const {
        return {head_.last_seq, approvals_, signed_through_, std::move(fault)};
    }
    audit_verdict fault_in_next(std::string_view fault) const {
        return verdict(fmt::format("entry {}: {}", head_.last_seq + 1, fault));
    }

private:
    std::string take_checkpoint(const std::optional<checkpoint>& found, bool is_saved) {
        if (is_saved) {
            const auto [first, last] = unmet_.checkpoints.equal_range(head_.last_seq + 1);
            if (!found || first == last ||
                std::any_of(first, last, [&](const auto& saved) { return saved.second != found->line(); })) {
                return "not the checkpoint that was saved: the log was rewritten at or before it";
            }
            unmet_.checkpoints.erase(first, last);
        }
        if (!found || found->head != to_hex(head_.hash) || (!key_.empty() && found->key != key_) ||
            !is_signed_by(found->key, found->statement(), found->signature)) {
            return "its signature does not fit the log before it";
        }
        std::erase(unmet_.keys, found->key);
        key_ = found->key_in_force();
        signed_through_ = found->seq;
        return {};
    }

    anchors unmet_;
    store::audit_head head_;
    std::string key_;
    std::int64_t approvals_ = 0;
    row_id signed_through_ = 0;
};

// Undoes `export_line`.
store::audit_row row_in(std::string line) {
    constexpr std::string_view opening = R"(,"hash":")";
    constexpr std::string_view start = R"({"seq":)";
    constexpr std::size_t hash_digits = 64;
    const auto cut = line.size() - std::min(line.size(), opening.size() + hash_digits + 2);
    if (!line.starts_with(start) || !line.ends_with("\"}") ||
        line.compare(cut, opening.size(), opening) != 0) {
        return {};
    }
    auto hash = from_hex(std::string_view(line).substr(cut + opening.size(), hash_digits));
    const auto seq =
        parse_integer(std::string_view(line).substr(start.size(), line.find(',') - start.size()));
    line.replace(cut, std::string::npos, "}");
    return {seq.value_or(0), std::move(line), std::move(hash)};
}

}  // namespace

audit_verdict verify_database(store::connection& db, const anchors& trusted) {
    chain_reader chain(trusted);
    cross_check tables(db);
    std::optional<audit_verdict> failed;
    store::each_audit_entry(db, 0, [&](const store::audit_row& row) {
        const entry_view entry(row.entry);
        if (const auto fault = chain.take(row, entry); !fault.empty()) {
            failed = chain.fault_in_next(fault);
        } else if (const auto mismatch = tables.take(row, entry); !mismatch.empty()) {
            failed = chain.verdict(fmt::format("entry {}: {}", row.seq, mismatch));
        }
        return !failed;
    });
    if (failed) {
        return *failed;
    }
    if (store::read_audit_head(db).last_seq != chain.head().last_seq) {
        return chain.fault_in_next("missing from the end of the log");
    }
    const auto fault = chain.finish();
    return chain.verdict(fault.empty() ? tables.finish() : fault);
}

audit_verdict verify_export(std::istream& lines, const anchors& trusted) {
    chain_reader chain(trusted);
    for (std::string line; std::getline(lines, line);) {
        // As Windows may have saved it.
        line.erase(
            0, chain.head().last_seq == 0 && line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        line.resize(line.size() - (line.ends_with('\r') ? 1 : 0));
        if (line.starts_with(R"({"kind":"export_end")")) {
            const auto signature = text_member(parse_json(line), "signature");
            if (line != export_seal(chain.head(), signature) ||
                !is_signed_by(chain.key(), export_statement(chain.head()), signature)) {
                return chain.fault_in_next("missing, or the export's last line was changed");
            }
            return chain.verdict(lines >> line ? "there is more after the export's last line"
                                               : chain.finish());
        }
        const auto row = row_in(std::move(line));
        if (const auto fault =
                row.entry.empty()
                    ? "not a line of an export in UTF-8; a CSV or UTF-16 copy cannot be verified"
                    : chain.take(row, entry_view(row.entry));
            !fault.empty()) {
            return chain.fault_in_next(fault);
        }
    }
    return chain.verdict("the export is cut short: its signed last line is missing");
}

}  // namespace countersign
