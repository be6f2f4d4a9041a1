#include "core/conversation/escalation.hpp"

#include "core/alerts/alerts.hpp"
#include "core/audit/log.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/topics.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"

namespace countersign {
namespace {

constexpr std::chrono::hours silence_that_ends(12);

// A named request, such as a complaint, outranks "unknown" and the like.
bool is_graver(const std::string& reason, const std::string& current) {
    const auto rank = [](const std::string& name) {
        return std::min(from_name<intent>(name).value_or(intent::other), intent::other);
    };
    return rank(reason) < rank(current);
}

}  // namespace

escalation open_escalation(txn& tx, escalation opened) {
    opened.opened_at = tx.now;
    opened.id = store::add_escalation(tx.db, opened);
    audit(tx, audit_kind::escalation_opened, opened.conversation_id,
          {{"escalation", opened.id}, {"team", opened.team}, {"reason", opened.reason}});
    return opened;
}

bool is_with_sales(txn& tx, row_id conversation_id) {
    const auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    return active && active->team == team::sales;
}

void escalate(txn& tx, row_id conversation_id, team owner, const std::string& reason,
              std::optional<row_id> assignee_id) {
    auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    if (active && active->team == team::front_desk && owner == team::sales) {
        end_escalation(tx, *active, "raised_to_sales");
        active.reset();
    }
    if (!active) {
        alert_team(tx,
                   open_escalation(tx, {.conversation_id = conversation_id,
                                        .team = owner,
                                        .reason = reason,
                                        .assignee_id = assignee_id,
                                        .remind_at = first_reminder(tx, conversation_id)}),
                   alert_kind::escalation);
        return;
    }
    const bool was_answered = active->ends_at.has_value();
    const bool new_reason = active->team == team::front_desk && reason != active->reason &&
                            (was_answered || is_graver(reason, active->reason));
    if (was_answered || new_reason) {
        active->ends_at.reset();
        active->reason = new_reason ? reason : active->reason;
        active->assignee_id = assignee_id ? assignee_id : active->assignee_id;
        active->remind_at = was_answered ? first_reminder(tx, conversation_id) : active->remind_at;
        alert_team(tx, *active, alert_kind::escalation);
        store::update_escalation(tx.db, *active);
        audit(tx, audit_kind::escalation_renewed, conversation_id,
              {{"escalation", active->id}, {"reason", active->reason}});
    }
}

void note_reply(txn& tx, escalation active, std::optional<row_id> person_id) {
    if (person_id) {
        active.assignee_id = active.assignee_id.value_or(*person_id);
        active.claimed_at = active.claimed_at.value_or(tx.now);
    }
    active.first_reply_at = active.first_reply_at.value_or(tx.now);
    active.remind_at.reset();
    if (!store::awaits_team(tx.db, active.conversation_id)) {
        active.ends_at = tx.now + silence_that_ends;
    }
    store::update_escalation(tx.db, active);
}

void note_customer_activity(txn& tx, escalation active) {
    if (active.ends_at) {
        active.ends_at = tx.now + silence_that_ends;
        store::update_escalation(tx.db, active);
    }
}

void end_escalation(txn& tx, escalation active, std::string_view why, const actor* by) {
    active.ends_at = tx.now;
    active.remind_at.reset();
    store::update_escalation(tx.db, active);
    audit(tx, audit_kind::escalation_ended, active.conversation_id, {{"escalation", active.id}, {"why", why}},
          by);
}

result<void> close_conversation(txn& tx, const actor& by, row_id conversation_id, closing why,
                                std::optional<row_id> seen) {
    if (const auto chat = require_conversation(tx, conversation_id); !chat) {
        return chat.error();
    }
    const auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    if (active && active->team == team::sales && !by.person.may_answer_price()) {
        return problem{refusal::forbidden, "Only sales staff or an admin can close a price escalation."};
    }
    if (auto current = seen ? require_nothing_newer(tx, conversation_id, *seen) : result<void>(); !current) {
        return current;
    }
    const auto closed = store::open_message_ids(tx.db, conversation_id);
    store::set_open(tx.db, closed, false);
    end_topic(tx, conversation_id);
    if (const auto pending = store::pending_draft(tx.db, conversation_id)) {
        may_discard(by, *pending).value();
        withdraw_draft(tx, *pending);
    }
    if (active) {
        end_escalation(tx, *active, name_of(why), &by);
    }
    audit(tx, audit_kind::conversation_closed, conversation_id, {{"why", why}, {"messages", closed}}, &by);
    return {};
}

result<conversation> require_conversation(txn& tx, row_id id) {
    if (auto chat = store::find_conversation(tx.db, id)) {
        return std::move(*chat);
    }
    return problem{refusal::not_found, "There is no conversation " + std::to_string(id) + "."};
}

result<conversation> require_unerased(txn& tx, row_id id) {
    auto chat = require_conversation(tx, id);
    if (chat && (chat->scope == erased_scope || chat->scope == merged_scope)) {
        return problem{refusal::conflict,
                       "This conversation has been erased, or merged into the customer's earlier one."};
    }
    return chat;
}

result<void> require_nothing_newer(txn& tx, row_id conversation_id, row_id seen) {
    const auto claimed = store::find_message(tx.db, seen);
    if (!claimed || claimed->conversation_id != conversation_id || claimed->direction != direction::in) {
        return problem{refusal::conflict,
                       "`seen` is not one of this customer's messages. Give the id of their newest."};
    }
    if (store::has_customer_message_after(tx.db, conversation_id, seen)) {
        return problem{refusal::conflict, "The customer has written again. Read the new message first."};
    }
    return {};
}

}  // namespace countersign
