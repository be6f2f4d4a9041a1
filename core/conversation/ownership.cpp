#include "core/conversation/ownership.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"

namespace countersign {

result<void> assign_conversation(txn& tx, const actor& by, row_id conversation_id, const std::string& name) {
    require_unerased(tx, conversation_id).value();
    auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    const auto assignee = name.empty() ? by.person : store::find_user(tx.db, name);
    if (!assignee) {
        return problem{refusal::not_found, "There is no person of that name."};
    }
    if (active && active->team == team::sales ? !assignee->may_answer_price() : !assignee->may_reply()) {
        return problem{refusal::forbidden, assignee->name + " cannot answer this escalation."};
    }
    if (!active) {
        store::assign_team(tx.db, store::open_message_ids(tx.db, conversation_id), team::front_desk);
        active = open_escalation(tx, {.conversation_id = conversation_id, .reason = "claimed"});
    }
    if (name.empty() && active->claimed_at && active->assignee_id && active->assignee_id != by.person.id) {
        return problem{refusal::conflict, store::load_user(tx.db, *active->assignee_id).name +
                                              " has claimed it. Assign it to take it over."};
    }
    active->assignee_id = assignee->id;
    active->claimed_at = active->claimed_at.value_or(tx.now);
    active->remind_at.reset();
    store::update_escalation(tx.db, *active);
    audit(tx, audit_kind::escalation_assigned, conversation_id,
          {{"escalation", active->id}, {"assignee", assignee->id}}, &by);
    return {};
}

result<void> transfer_conversation(txn& tx, const actor& by, row_id conversation_id, team to) {
    const auto chat = require_unerased(tx, conversation_id).value();
    const auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    if (active && active->team == team::sales && !by.person.may_answer_price()) {
        return problem{refusal::forbidden, "Only sales staff or an admin can transfer a price escalation."};
    }
    if (active && active->team == team::sales && to == team::front_desk) {
        if (!take_from_sales(tx, by, *active, "transferred")) {
            return problem{refusal::conflict,
                           "A price question is still open. Answer it, or say that it is not about price."};
        }
    } else if (active) {
        end_escalation(tx, *active, "transferred", &by);
    }
    for (const auto id : store::open_message_ids(tx.db, conversation_id)) {
        auto waiting = store::find_message(tx.db, id).value();
        waiting.team = to;
        // Sales gets approved wording alone.
        waiting.answer = to == team::sales && !is_price(waiting.intent) ? suggestion() : waiting.answer;
        store::set_route(tx.db, waiting);
    }
    if (const auto pending = store::pending_draft(tx.db, conversation_id);
        pending && to == team::sales && pending->origin != draft_origin::person) {
        withdraw_draft(tx, *pending);
    }
    escalate(tx, conversation_id, to, "transferred");
    audit(tx, audit_kind::escalation_assigned, conversation_id, {{"team", to}}, &by);
    redraft(tx, chat);
    return {};
}

bool take_from_sales(txn& tx, const actor& by, const escalation& active, std::string_view why,
                     row_id spared) {
    const auto open = store::open_questions(tx.db, active.conversation_id, INT32_MAX);
    if (std::any_of(open.begin(), open.end(),
                    [&](const question& one) { return one.message_id != spared && is_price(one.intent); })) {
        return false;
    }
    end_escalation(tx, active, why, &by);
    for (const auto& asked : open) {
        if (auto follow_up = store::find_message(tx.db, asked.message_id).value();
            asked.team == team::sales && follow_up.id != spared) {
            follow_up.team = team::front_desk;
            store::set_route(tx.db, follow_up);
            escalate(tx, active.conversation_id, team::front_desk,
                     spared == 0 ? std::string(why) : "unknown");
        }
    }
    return true;
}

}  // namespace countersign
