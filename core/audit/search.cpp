#include "core/audit/search.hpp"

#include <fmt/format.h>

#include "core/audit/entry_view.hpp"
#include "core/store/conversations.hpp"

namespace countersign {
namespace {

// A term is a letter for the filter, then its value.
std::string channel_term(std::string_view name) { return "h" + to_hex({name.begin(), name.end()}); }

std::string terms_of_entry(store::connection& db, const entry_view& entry) {
    auto terms = fmt::format("k{}", entry.kind_name());
    if (const auto user = entry.user()) {
        terms += fmt::format(" p{} c{} c{}", *user, entry.credential().value_or(0), entry.credential_kind());
    }
    if (const auto id = entry.conversation()) {
        terms += fmt::format(" v{} {}", *id, channel_term(store::channel_of(db, *id)));
    } else {
        terms +=
            fmt::format(" p{} {}", entry.number(R"("user":)"), channel_term(entry.detail(R"("channel":")")));
    }
    return terms;
}

std::string conversation_terms(store::connection& db, std::vector<row_id> ids) {
    for (std::size_t index = 0; index < ids.size(); ++index) {
        store::each_indexed_entry(db, fmt::format("v{} AND kconversations_merged", ids[index]), 0, INT64_MAX,
                                  [&](const store::audit_row& row) {
                                      ids.push_back(entry_view(row.entry).number(R"("merged":)"));
                                      return true;
                                  });
    }
    return fmt::format("(v{})", fmt::join(ids, " OR v"));
}

std::string expression_of(store::connection& db, const log_filter& wanted) {
    std::vector<std::string> terms;
    if (wanted.user_id) {
        terms.push_back(fmt::format("p{}", *wanted.user_id));
    }
    if (!wanted.credential.empty()) {
        terms.push_back("c" + wanted.credential);
    }
    if (wanted.conversations) {
        terms.push_back(conversation_terms(db, *wanted.conversations));
    }
    if (!wanted.channel.empty()) {
        terms.push_back(channel_term(wanted.channel));
    }
    if (wanted.kind) {
        terms.push_back(fmt::format("k{}", name_of(*wanted.kind)));
    }
    return fmt::to_string(fmt::join(terms, " AND "));
}

}  // namespace

void index_entries(store::connection& db, std::int64_t limit) {
    std::vector<store::indexed_entry> entries;
    store::each_audit_entry(db, store::entries_indexed(db), [&](const store::audit_row& row) {
        const entry_view entry(row.entry);
        entries.push_back({row.seq, terms_of_entry(db, entry), std::string(entry.at())});
        return std::ssize(entries) < limit;
    });
    store::add_to_audit_index(db, entries);
}

std::vector<store::audit_row> search_log(store::connection& db, const log_filter& wanted, row_id after,
                                         row_id before, std::int64_t limit) {
    const auto from = wanted.from ? to_iso(*wanted.from) : "";
    const auto until = wanted.before ? to_iso(*wanted.before) : "9999";
    if (wanted.from || wanted.before) {
        const auto [first, last] = store::entries_between(db, from, until);
        after = std::max(after, first - 1);
        before = std::min(before, last + 1);
    }
    std::vector<store::audit_row> found;
    store::each_indexed_entry(db, expression_of(db, wanted), after, before, [&](const store::audit_row& row) {
        // The clock may have been set back.
        if (const auto at = entry_view(row.entry).at(); from <= at && at < until) {
            found.push_back(row);
        }
        return std::ssize(found) < limit;
    });
    return found;
}

}  // namespace countersign
