#include "core/routing/correction.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/suggest.hpp"
#include "core/routing/dispatch.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/learning.hpp"

namespace countersign {
namespace {

// Without its last price question, a sales escalation ends and its follow-ups go to the front desk.
void lower_escalation(txn& tx, const actor& by, const escalation& active, row_id corrected_id) {
    const auto open = store::open_questions(tx.db, active.conversation_id, INT32_MAX);
    if (std::any_of(open.begin(), open.end(), [&](const question& one) {
            return one.message_id != corrected_id && is_price(one.intent);
        })) {
        return;
    }
    end_escalation(tx, active, "not_about_price", &by);
    for (const auto& asked : open) {
        if (auto follow_up = store::find_message(tx.db, asked.message_id).value();
            asked.team == team::sales && follow_up.id != corrected_id) {
            follow_up.team = team::front_desk;
            store::set_route(tx.db, follow_up);
            escalate(tx, active.conversation_id, team::front_desk, "unknown");
        }
    }
}

}  // namespace

result<message> correct_route(txn& tx, const actor& by, row_id message_id, intent corrected) {
    auto stored = store::find_message(tx.db, message_id);
    if (!stored || stored->direction != direction::in) {
        return problem{refusal::not_found, "There is no such customer message."};
    }
    const bool lowers = (is_price(stored->intent) || stored->team == team::sales) && !is_price(corrected);
    if (lowers && !by.person.may_answer_price()) {
        return problem{refusal::forbidden,
                       "Only sales staff or an admin can say that a message is not about price."};
    }
    store::add_correction(tx.db, message_id, corrected);
    audit(tx, audit_kind::route_corrected, stored->conversation_id,
          {{"message", message_id}, {"from", stored->intent}, {"to", corrected}}, &by);
    if (auto chat = store::find_conversation(tx.db, stored->conversation_id).value();
        (stored->intent == intent::opt_out) != (corrected == intent::opt_out)) {
        const auto before = chat;
        chat.opted_out = corrected == intent::opt_out ? opt_out::everything : opt_out::none;
        store::update_conversation(tx.db, before, chat);
        audit(tx, audit_kind::opt_out_changed, chat.id, {{"to", chat.opted_out}}, &by);
    }
    const bool reroute = stored->open || is_small_talk(stored->intent);
    stored->intent = corrected;
    if (!reroute) {
        stored->team = is_price(corrected) ? team::sales : stored->team;
        store::set_route(tx.db, *stored);
        return *stored;
    }

    const auto chat = store::find_conversation(tx.db, stored->conversation_id).value();
    if (const auto active = store::active_escalation(tx.db, chat.id, tx.now);
        lowers && active && active->team == team::sales) {
        lower_escalation(tx, by, *active, message_id);
    }
    const auto pending = store::pending_draft(tx.db, chat.id);
    if (pending && pending->origin != draft_origin::person &&
        std::count(pending->answers.begin(), pending->answers.end(), message_id) > 0) {
        withdraw_draft(tx, *pending);
    }
    const auto searched = suggest_approved(
        tx.shop, corrected, {stored->text, stored->language, tx.shop.audience_of(chat.channel, tx.now)});
    const auto chosen =
        route_message(corrected, searched.best,
                      situation_for(tx, chat, corrected, store::active_escalation(tx.db, chat.id, tx.now)));
    apply_route(*stored, chosen, searched.answer);
    store::set_route(tx.db, *stored);
    follow_route(tx, chat, chosen);
    return *stored;
}

}  // namespace countersign
