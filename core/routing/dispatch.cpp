#include "core/routing/dispatch.hpp"

#include <re2/re2.h>

#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

std::optional<awaited_answer> awaited_in(txn& tx, const conversation& chat) {
    static const RE2 asks("[?？]|[吗嗎呢][\\pP\\s]*$");
    const auto reply = store::last_reply(tx.db, chat.id);
    if (!reply) {
        return std::nullopt;
    }
    if (reply->for_sales) {
        return awaited_answer{team::sales, reply->user_id};
    }
    const auto sent = store::find_draft(tx.db, reply->draft_id).value();
    if (sent.origin != draft_origin::greeting && RE2::PartialMatch(sent.text, asks)) {
        return awaited_answer{team::front_desk, reply->user_id};
    }
    return std::nullopt;
}

bool leaves_draft_as_it_is(txn& tx, const conversation& chat, const route& chosen, bool affects_others) {
    if (!chosen.team || chosen.use_suggestion || affects_others) {
        return false;
    }
    const auto origin = store::pending_origin(tx.db, chat.id);
    return !origin || !is_courtesy(*origin);
}

}  // namespace

situation situation_for(txn& tx, const conversation& chat, intent found,
                        const std::optional<escalation>& active) {
    situation current{.replyable = chat.replyable(),
                      .escalated_to = active ? std::optional(active->team) : std::nullopt};
    if (found == intent::greeting) {
        current.has_open_messages = !store::open_questions(tx.db, chat.id, 1).empty();
    } else if (found == intent::acknowledgement) {
        current.awaited = awaited_in(tx, chat);
    }
    return current;
}

void apply_route(message& stored, const route& chosen, const suggestion& answer) {
    stored.answer = chosen.use_suggestion ? answer : suggestion();
    stored.team = chosen.team;
    stored.open = chosen.open;
}

void follow_route(txn& tx, const conversation& chat, const route& chosen, bool affects_others) {
    if (chosen.team) {
        escalate(tx, chat.id, *chosen.team, chosen.reason, chosen.assignee_id);
    }
    if (chosen.courtesy || (chosen.open && !leaves_draft_as_it_is(tx, chat, chosen, affects_others))) {
        redraft(tx, chat, chosen.courtesy);
    }
}

}  // namespace countersign
