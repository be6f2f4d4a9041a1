#include "admin/server/knowledge_review.hpp"

#include <fmt/format.h>

#include "core/alerts/alerts.hpp"
#include "core/audit/log.hpp"
#include "core/store/learning.hpp"

namespace countersign {

confirmation_lookup confirmations_in(txn& tx) {
    return [&tx](const std::string& digest) {
        const auto at = store::confirmed_at(tx.db, digest);
        return at ? std::optional(tx.shop.calendar.day_of(*at)) : std::nullopt;
    };
}

result<void> confirm_entry(txn& tx, const library& books, const std::string& id, const std::string& name,
                           const actor* by) {
    const auto found = std::find_if(books.entries().begin(), books.entries().end(),
                                    [&](const entry& one) { return one.id == id; });
    if (found == books.entries().end()) {
        return problem{refusal::not_found, fmt::format("There is no knowledge entry `{}`.", id)};
    }
    store::add_confirmation(tx.db, books.digest_of(*found), name, tx.now);
    audit(tx, audit_kind::knowledge_confirmed, std::nullopt,
          {{"entry", id}, {"content", books.digest_of(*found)}, {"confirmed_by", name}}, by);
    return {};
}

void raise_weekly_review(txn& tx, const library& books) {
    constexpr std::size_t named_per_owner = 8;
    const std::string chore = "knowledge_review";
    const auto last = store::chore_done_at(tx.db, chore);
    if (last && (tx.now - *last < std::chrono::weeks(1) || !tx.shop.calendar.open_since(tx.now))) {
        return;
    }
    store::mark_chore_done(tx.db, chore, tx.now);
    std::map<std::string, std::vector<std::string>> by_owner;
    for (const auto& due : last ? review_list(books, tx.shop.calendar.day_of(tx.now), confirmations_in(tx))
                                : std::vector<concern>()) {
        by_owner[due.entry->metadata.owner].push_back(
            fmt::format("{} ({})", make_inert(due.entry->id, 30), name_of(due.kind)));
    }
    for (const auto& [owner, items] : by_owner) {
        raise_alert(
            tx, alert_group::admin, alert_kind::knowledge_review,
            fmt::format("Knowledge to review for {}, {} in all: {}",
                        owner.empty() ? "no owner" : make_inert(owner, 40), items.size(),
                        fmt::join(std::span(items).first(std::min(items.size(), named_per_owner)), ", ")));
    }
}

}  // namespace countersign
