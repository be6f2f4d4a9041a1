#include "core/routing/correction.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/effects.hpp"
#include "core/conversation/escalation.hpp"
#include "core/conversation/ownership.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/suggest.hpp"
#include "core/routing/dispatch.hpp"
#include "core/store/annotations.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/learning.hpp"

namespace countersign {
namespace {

// A misread stop may lie over real ones: a later stop stands, and marketing waits for the customer to resume
// it.
void correct_opt_out(txn& tx, const actor& by, const message& said, bool is_stop) {
    const auto before = store::find_conversation(tx.db, said.conversation_id).value();
    if (is_stop) {
        store::update_conversation(tx.db, before,
                                   with_opt_out(tx, before, opt_out::everything, said.at, &by));
    } else if (before.opt_out_chosen_at <= said.at) {
        store::update_conversation(
            tx.db, before, with_opt_out(tx, before, std::min(before.opted_out, opt_out::marketing), {}, &by));
    }
}

}  // namespace

result<message> correct_route(txn& tx, const actor& by, row_id message_id, intent corrected) {
    auto stored = store::find_message(tx.db, message_id);
    if (!stored || stored->direction != direction::in) {
        return problem{refusal::not_found, "There is no such customer message."};
    }
    if (stored->fate == message_fate::erased) {
        return problem{refusal::conflict, "This message has been erased."};
    }
    const bool lowers = (is_price(stored->intent) || stored->team == team::sales) && !is_price(corrected);
    if (lowers && !by.person.may_answer_price()) {
        return problem{refusal::forbidden,
                       "Only sales staff or an admin can say that a message is not about price."};
    }
    if (is_price(corrected) || is_grievance(corrected)) {
        store::add_tag(tx.db, stored->conversation_id, is_price(corrected) ? "price" : "complaint");
    }
    store::add_correction(tx.db, message_id, corrected);
    audit(tx, audit_kind::route_corrected, stored->conversation_id,
          {{"message", message_id}, {"from", stored->intent}, {"to", corrected}}, &by);
    if ((stored->intent == intent::opt_out) != (corrected == intent::opt_out)) {
        correct_opt_out(tx, by, *stored, corrected == intent::opt_out);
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
        take_from_sales(tx, by, *active, "not_about_price", message_id);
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
