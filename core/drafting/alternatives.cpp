#include "core/drafting/alternatives.hpp"

#include <set>

#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/jobs.hpp"
#include "core/guard/checks.hpp"
#include "core/store/conversations.hpp"

namespace countersign {
namespace {

std::optional<suggestion> next_best(txn& tx, const conversation& chat, const message& asked,
                                    const std::optional<draft>& pending) {
    std::set<std::string> offered{asked.answer.ref};
    for (const auto& earlier : pending ? lineage_of(tx.db, *pending) : std::vector<draft>()) {
        for (const auto& cited : sources_from_text(earlier.sources)) {
            offered.insert(cited.ref);
        }
    }
    const search_request request{asked.text, asked.language, tx.shop.audience_of(chat.channel, tx.now)};
    const auto passage = suggest_passage(tx.shop, request);
    for (const auto& [found, score] : tx.shop.knowledge->search(request)) {
        if (score < least_useful_score || offered.contains(found.ref)) {
            continue;
        }
        if (found.ref == passage.answer.ref) {
            return passage.answer;
        }
        if (found.type == source_type::faq && !states_price(tx.shop, found.text)) {
            return suggestion{found.ref};
        }
    }
    return std::nullopt;
}

}  // namespace

result<void> ask_for_another_draft(txn& tx, const actor& by, row_id conversation_id) {
    const auto chat = require_unerased(tx, conversation_id).value();
    const auto pending = store::pending_draft(tx.db, chat.id);
    const auto context = read_context(tx, chat);
    if (!chat.replyable() || context.questions.empty() || is_with_sales(tx, chat.id)) {
        return problem{refusal::conflict, "Nothing here can be drafted: a person must write the reply."};
    }
    const auto& asked = context.questions.back();
    const auto other = tx.shop.has_chat_model ? std::nullopt : next_best(tx, chat, asked, pending);
    if (!tx.shop.has_chat_model && !other) {
        return problem{
            refusal::conflict,
            "Nothing else in the knowledge fits this question. Write the reply, or insert an answer."};
    }
    if (pending && pending->origin == draft_origin::person) {
        may_discard(by, *pending).value();
        withdraw_draft(tx, *pending, &by);
    }
    if (other) {
        store::set_answer(tx.db, asked.id, *other);
        redraft(tx, chat);
    } else {
        request_draft(tx, chat.id, true);
    }
    return {};
}

std::vector<search_hit> answers_to_insert(txn& tx, const conversation& chat, std::string wanted) {
    for (const auto& asked : store::open_questions(tx.db, chat.id, wanted.empty() ? 3 : 0)) {
        wanted += store::find_message(tx.db, asked.message_id).value().text + "\n";
    }
    return tx.shop.knowledge->list_faq({wanted, chat.language, tx.shop.audience_of(chat.channel, tx.now)});
}

}  // namespace countersign
