#include "core/audit/story.hpp"

#include <set>

#include "core/audit/entry_view.hpp"
#include "core/audit/search.hpp"
#include "core/drafting/drafts.hpp"
#include "core/guard/checks.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

constexpr std::int64_t max_entries_read = 20'000;

// The log has only their salted digests, so they are found again in the text.
std::vector<std::string> acknowledged_in(const shop& business, const draft& approved, const json& logged) {
    std::vector<std::string> figures;
    for (const auto& [kind, text] : find_unsourced_figures(business, approved.text, {})) {
        const auto digest = to_hex(salted_digest(approved.salt, text));
        if (std::any_of(logged.begin(), logged.end(),
                        [&](const json& one) { return member(one, "figure") == digest; })) {
            figures.push_back(text);
        }
    }
    return figures;
}

}  // namespace

result<story> story_of(txn& tx, row_id message_id) {
    const auto queued = store::outbox_of_message(tx.db, message_id);
    if (!queued) {
        return problem{refusal::not_found, "There is no such message, or it did not go through an approval."};
    }
    story told{store::find_message(tx.db, message_id).value(),
               store::load_approval(tx.db, queued->approval_id)};
    const auto approved = store::find_draft(tx.db, told.given.draft_id).value();
    const auto logged =
        entry_view(store::find_audit_entry(tx.db, told.given.audit_seq).value_or(store::audit_row()).entry)
            .details();
    told.acknowledged = acknowledged_in(tx.shop, approved, member(logged, "acknowledged"));

    std::set<row_id> asked(approved.answers.begin(), approved.answers.end());
    asked.insert(parse_integer(text_member(logged, "seen")).value_or(0));
    for (const auto id : asked) {
        if (auto question = store::find_message(tx.db, id)) {
            told.questions.push_back(std::move(*question));
        }
    }
    std::map<row_id, draft> drafts;
    for (auto& earlier : lineage_of(tx.db, approved)) {
        drafts.emplace(earlier.id, std::move(earlier));
    }

    const log_filter in_conversation{.conversations = std::vector{queued->conversation_id}};
    for (auto& row : search_log(tx.db, in_conversation, told.given.audit_seq, INT64_MAX, max_entries_read)) {
        if (entry_view(row.entry).number(R"("message":)") == message_id) {
            told.entries.push_back(std::move(row));
        }
    }
    for (const auto& row :
         search_log(tx.db, in_conversation, 0, told.given.audit_seq + 1, max_entries_read)) {
        const entry_view entry(row.entry);
        if (const auto other = entry.number(R"("message":)");
            other != 0 && other != message_id && !asked.contains(other)) {
            continue;
        }
        told.entries.push_back(row);
        if (const auto mentioned = store::find_draft(tx.db, entry.number(R"("draft":)"))) {
            drafts.emplace(mentioned->id, *mentioned);
        }
        if (entry.kind() == audit_kind::message_received && entry.number(R"("message":)") == *asked.begin()) {
            break;
        }
    }
    std::reverse(told.entries.begin(), told.entries.end());
    for (auto& [id, one] : drafts) {
        if (id != approved.id) {
            told.drafts.push_back(std::move(one));
        }
    }
    told.drafts.push_back(approved);
    return told;
}

}  // namespace countersign
