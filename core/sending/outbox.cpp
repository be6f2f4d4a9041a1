#include "core/sending/outbox.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/alerts/alerts.hpp"
#include "core/approval/approve.hpp"
#include "core/audit/cross_check.hpp"
#include "core/audit/log.hpp"
#include "core/conversation/effects.hpp"
#include "core/conversation/escalation.hpp"
#include "core/conversation/inbound.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/audit.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

constexpr std::int64_t max_attempts = 20;
constexpr std::chrono::minutes paused_retry(5);
constexpr double max_backoff_seconds = 300;
constexpr std::chrono::hours unmatched_status_life(1);

// Every failure leads to a person.
void escalate_send(txn& tx, const outbox_entry& entry, const approval& given) {
    if (!store::find_conversation(tx.db, entry.conversation_id)->replyable()) {
        return;  // erased meanwhile
    }
    const auto owner = given.for_sales ? team::sales : team::front_desk;
    if (entry.state == send_state::failed) {
        store::hand_to_team(tx.db, store::find_draft(tx.db, given.draft_id).value().answers, owner);
    }
    escalate(tx, entry.conversation_id, owner, fmt::format("send_{}", name_of(entry.state)), given.user_id);
}

// The same words can also be the answer to a later question.
bool is_second_copy(const draft& later, const draft& arrived) {
    return later.content() == arrived.content() && std::ranges::includes(arrived.answers, later.answers);
}

void stop_second_copies(txn& tx, const draft& arrived) {
    for (auto& queued : store::queued_sends(tx.db, arrived.conversation_id)) {
        const auto copy =
            store::find_draft(tx.db, store::load_approval(tx.db, queued.approval_id).draft_id).value();
        if (is_second_copy(copy, arrived)) {
            queued.cause = "The first attempt arrived after all.";
            mark_recalled(tx, queued, copy.id);
        }
    }
    if (const auto pending = store::pending_draft(tx.db, arrived.conversation_id);
        pending && is_second_copy(*pending, arrived)) {
        withdraw_draft(tx, *pending);
        redraft(tx, store::find_conversation(tx.db, arrived.conversation_id).value());
    }
}

// It arrived after all, so nobody must be led to answer again.
void undo_escalation(txn& tx, const outbox_entry& entry, const approval& given) {
    const auto arrived = store::find_draft(tx.db, given.draft_id).value();
    store::set_open(tx.db, arrived.answers, false);
    stop_second_copies(tx, arrived);
    const auto active = store::active_escalation(tx.db, entry.conversation_id, tx.now);
    if (!active || store::has_unknown_send(tx.db, entry.conversation_id) ||
        store::awaits_team(tx.db, entry.conversation_id)) {
        return;
    }
    if (active->reason.starts_with("send_")) {
        end_escalation(tx, *active, "status_received");
    } else {
        note_reply(tx, *active, given.user_id);
    }
}

void settle(txn& tx, outbox_entry& entry, send_state state, std::string cause) {
    const auto needs_person = [](send_state one) {
        return one == send_state::failed || one == send_state::unknown;
    };
    const auto before = std::exchange(entry.state, state);
    entry.cause = std::move(cause);
    store::update_outbox(tx.db, entry);
    if (needs_person(state)) {
        escalate_send(tx, entry, store::load_approval(tx.db, entry.approval_id));
    } else if (needs_person(before)) {
        undo_escalation(tx, entry, store::load_approval(tx.db, entry.approval_id));
    }
}

void bear_consequence(txn& tx, const outbox_entry& entry, consequence borne, const std::string& cause) {
    const auto chat = store::find_conversation(tx.db, entry.conversation_id).value();
    switch (borne) {
        case consequence::closes_window: return close_window(tx, chat, entry.due_at);
        case consequence::stops_marketing:
            if (chat.opt_out_chosen_at <= entry.due_at) {
                store::update_conversation(
                    tx.db, chat,
                    with_opt_out(tx, chat, std::max(chat.opted_out, opt_out::marketing), entry.due_at));
            }
            return;
        case consequence::pauses_channel:
            // A status can come days late, when the account has long been fixed.
            if (!store::is_overtaken(tx.db, entry, send_state::delivered)) {
                pause_channel(tx, entry.channel, cause, true);
            }
            return;
        case consequence::none: return;
    }
}

// A message that was sent during a pause and got through ends it.
void resume_after(txn& tx, const outbox_entry& entry, bool by_status) {
    if (const auto pause = store::find_pause(tx.db, entry.channel);
        pause && pause->since < entry.due_at && (by_status || !pause->shows_in_statuses)) {
        resume_channel(tx, entry.channel);
    }
}

bool is_changed_since(txn& tx, row_id question_id, const outbox_entry& entry) {
    const auto asked = store::find_message(tx.db, question_id).value();
    return asked.fate != message_fate::stands &&
           std::ranges::any_of(
               store::messages_superseding(tx.db, entry.conversation_id,
                                           asked.supersedes.empty() ? asked.platform_id : asked.supersedes),
               [&](const message& later) {
                   return later.id > entry.message_id && later.type != transcript_type;
               });
}

std::string why_not_now(txn& tx, const outbox_entry& entry, const approval& given, const draft& content) {
    if (const auto fault = fault_in_approval(tx.db, given); !fault.empty()) {
        return fmt::format(
            "The database no longer matches the audit log ({}). Run `countersign audit verify`.", fault);
    }
    const auto chat = store::find_conversation(tx.db, content.conversation_id).value();
    if (given.phone.empty() ? given.recipient_user_id != chat.user_id : given.phone != chat.phone) {
        return "The customer's number has changed since this was approved. Approve it again.";
    }
    const auto asked_at =
        content.answers.empty() ? given.at : store::find_message(tx.db, content.answers.front()).value().at;
    if (store::has_echo_after(tx.db, chat.id, entry.message_id, asked_at)) {
        return "Someone has answered from the phone app since this was approved. Approve it again if it is "
               "still needed.";
    }
    if (std::ranges::any_of(content.answers, [&](row_id id) { return is_changed_since(tx, id, entry); })) {
        return "The customer has edited or deleted their message since this was approved.";
    }
    const auto fresh = check_sendable(tx, chat, content, send_stage::sending);
    return fresh ? "" : fresh.error().detail;
}

send_state state_after(const outbox_entry& entry, send_verdict verdict) {
    if (entry.state > send_state::sending) {
        return entry.state;  // a status came first and knows better
    }
    switch (verdict) {
        case send_verdict::accepted: return send_state::sent;
        case send_verdict::unknown: return send_state::unknown;
        case send_verdict::account_fault: return send_state::queued;
        case send_verdict::not_sent:
            return entry.retries + 1 < max_attempts ? send_state::queued : send_state::failed;
        case send_verdict::failed: break;
    }
    return send_state::failed;
}

void conclude(txn& tx, outbox_entry& entry, const send_outcome& outcome) {
    const auto state = state_after(entry, outcome.verdict);
    audit(tx, audit_kind::send_outcome, entry.conversation_id,
          {{"message", entry.message_id},
           {"attempt", entry.attempts},
           {"outcome", outcome.verdict},
           {"state", state},
           {"cause", outcome.cause}});
    if (!outcome.platform_id.empty()) {
        entry.platform_id = outcome.platform_id;
    }
    if (entry.state > send_state::sending) {
        store::update_outbox(tx.db, entry);
        return;
    }
    auto cause = outcome.cause;
    switch (outcome.verdict) {
        case send_verdict::accepted: resume_after(tx, entry, false); break;
        case send_verdict::account_fault: pause_channel(tx, entry.channel, cause); break;
        case send_verdict::failed: bear_consequence(tx, entry, outcome.consequence, cause); break;
        case send_verdict::unknown:
            cause +=
                " It may have reached the customer, so it will not be sent again. Check before you reply.";
            break;
        case send_verdict::not_sent:
            if (state == send_state::failed) {
                cause = fmt::format("Not sent in {} attempts. {}", entry.attempts, cause);
            } else {
                entry.due_at =
                    tx.now + std::chrono::seconds(std::lround(std::min(
                                 std::pow(outcome.backoff_base, entry.retries++), max_backoff_seconds)));
            }
    }
    settle(tx, entry, state, std::move(cause));
}

void advance(txn& tx, outbox_entry& entry, const store::unmatched_status& status) {
    // `sent` comes before any outcome, however late it is delivered.
    const bool is_stale = status.state == send_state::sent && entry.state > send_state::sent &&
                          (!entry.settled_by_person || entry.state != send_state::failed);
    if (is_stale) {
        return;
    }
    if (status.state != send_state::failed) {
        resume_after(tx, entry, true);
    }
    // After a restore, one that was never attempted here can have been sent.
    if ((entry.attempts > 0 || entry.state > send_state::recalled) &&
        (status.state > entry.state || entry.settled_by_person)) {
        audit(tx, audit_kind::status_received, entry.conversation_id,
              {{"message", entry.message_id}, {"state", status.state}, {"cause", status.cause}});
        bear_consequence(tx, entry, status.consequence, status.cause);
        entry.settled_by_person = false;
        settle(tx, entry, status.state, status.cause);
    }
}

}  // namespace

claimed_sends claim_sends(txn& tx, const std::string& channel, std::size_t limit, pacer& pace) {
    claimed_sends claimed;
    auto pause = store::find_pause(tx.db, channel);
    for (auto& entry : store::next_to_send(tx.db, channel, static_cast<std::int64_t>(limit))) {
        if (const auto due =
                std::max({entry.due_at, pause ? pause->retry_at : instant(), pace.channel_free_at()});
            due > tx.now) {
            claimed.next_due = std::min(due, claimed.next_due.value_or(due));
            break;
        }
        if (const auto due = pace.recipient_free_at(entry.conversation_id); due > tx.now) {
            entry.due_at = due;
            store::update_outbox(tx.db, entry);
            claimed.next_due = tx.now;
            continue;
        }
        auto given = store::load_approval(tx.db, entry.approval_id);
        auto content = store::find_draft(tx.db, given.draft_id).value();
        const auto obstacle = why_not_now(tx, entry, given, content);
        if (!obstacle.empty()) {
            conclude(tx, entry, {send_verdict::failed, obstacle});
            claimed.next_due = tx.now;
            continue;
        }
        if (pause) {
            // One message at a time finds out whether the account works again.
            pause->retry_at = tx.now + paused_retry;
            store::save_pause(tx.db, *pause);
        }
        pace.note_send(entry.conversation_id, tx.now);
        entry.due_at = tx.now;
        entry.state = send_state::sending;
        ++entry.attempts;
        store::update_outbox(tx.db, entry);
        audit(tx, audit_kind::send_attempted, entry.conversation_id,
              {{"message", entry.message_id}, {"draft", content.id}, {"attempt", entry.attempts}});
        claimed.messages.push_back({std::move(given), std::move(content), entry.attempt_reference()});
    }
    return claimed;
}

void record_outcome(txn& tx, row_id approval_id, const send_outcome& outcome) {
    auto entry = store::outbox_of_approval(tx.db, approval_id).value();
    // Refused again after others got through, it would pause them all for as long as it waited.
    const bool refused_alone = outcome.verdict == send_verdict::account_fault &&
                               entry.cause == outcome.cause && !store::find_pause(tx.db, entry.channel) &&
                               store::is_overtaken(tx.db, entry, send_state::sent);
    conclude(tx, entry,
             refused_alone ? send_outcome{send_verdict::failed,
                                          outcome.cause + " Messages to other customers get through."}
                           : outcome);
    for (const auto& early : store::take_unmatched_statuses(tx.db, sha256({outcome.platform_id}))) {
        advance(tx, entry, early);
    }
}

void apply_status(txn& tx, const delivery_status& status) {
    auto entry = store::outbox_of_status(tx.db, status.reference.substr(0, status.reference.find('.')),
                                         status.platform_id);
    const store::unmatched_status reported{sha256({status.platform_id}), status.state, status.cause,
                                           status.consequence, tx.now};
    if (!entry) {
        store::keep_unmatched_status(tx.db, reported, tx.now - unmatched_status_life);
        return;
    }
    // An attempt that was refused, and so is tried again, can be reported as failed too.
    if (status.state == send_state::failed &&
        (entry->state == send_state::queued ||
         (!status.reference.empty() && status.reference != entry->attempt_reference()))) {
        return;
    }
    entry->platform_id = status.platform_id;
    advance(tx, *entry, reported);
}

result<void> settle_unknown(txn& tx, const actor& by, row_id message_id, bool arrived) {
    auto entry = store::outbox_of_message(tx.db, message_id);
    if (!entry || entry->state != send_state::unknown) {
        return problem{entry ? refusal::conflict : refusal::not_found,
                       "This is not a message whose outcome is unknown."};
    }
    const auto given = store::load_approval(tx.db, entry->approval_id);
    if (given.for_sales && !by.person.may_answer_price()) {
        return problem{refusal::forbidden,
                       "Only sales staff or an admin can settle the answer to a price question."};
    }
    const auto state = arrived ? send_state::delivered : send_state::failed;
    audit(tx, audit_kind::outcome_settled, entry->conversation_id,
          {{"message", message_id}, {"arrived", arrived}, {"state", state}}, &by);
    entry->settled_by_person = true;
    settle(tx, *entry, state, arrived ? "" : by.person.name + " found that it did not arrive.");
    if (!arrived) {
        offer_again(tx, store::find_draft(tx.db, given.draft_id).value());
    }
    return {};
}

void pause_channel(txn& tx, const std::string& channel, const std::string& cause, bool by_status) {
    const auto earlier = store::find_pause(tx.db, channel);
    store::save_pause(tx.db, {channel, cause, earlier ? earlier->since : tx.now,
                              earlier ? earlier->retry_at : tx.now + paused_retry, by_status});
    if (!earlier || earlier->cause != cause) {
        audit(tx, audit_kind::channel_paused, std::nullopt, {{"channel", channel}, {"cause", cause}});
        raise_alert(tx, alert_group::admin, alert_kind::channel_paused,
                    fmt::format("Sending on `{}` is paused, and approved messages wait. {}", channel, cause));
    }
}

void resume_channel(txn& tx, const std::string& channel, const actor* by) {
    if (store::drop_pause(tx.db, channel)) {
        audit(tx, audit_kind::channel_resumed, std::nullopt, {{"channel", channel}}, by);
        tx.queued_work = true;
    }
}

void recover_sends(txn& tx) {
    for (const auto& [channel, rules] : tx.shop.channels) {
        if (auto pause = store::find_pause(tx.db, channel)) {
            pause->retry_at = tx.now;
            store::save_pause(tx.db, *pause);
        }
    }
    for (auto& entry : store::unfinished_sends(tx.db)) {
        if (entry.state == send_state::sending) {
            conclude(tx, entry, {send_verdict::unknown, "The server stopped while this was being sent."});
        } else if (!tx.shop.rules_of(entry.channel)) {
            conclude(tx, entry,
                     {send_verdict::failed,
                      fmt::format("The channel `{}` is no longer in the settings.", entry.channel)});
        }
    }
}

void doubt_unfinished_sends(txn& tx) {
    for (auto& entry : store::unfinished_sends(tx.db)) {
        conclude(tx, entry,
                 {send_verdict::unknown, "This was waiting to be sent when the backup was taken."});
    }
    store::mark_restored(tx.db, tx.now);
}

}  // namespace countersign
