#include "core/conversation/effects.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

opt_out opt_out_after(opt_out before, const inbound_message& content, const classification& read) {
    const auto found = read.intent;
    if (content.effect == effect::stops_marketing || read.stops_marketing) {
        return std::max(before, opt_out::marketing);
    }
    if (found == intent::opt_out) {
        return opt_out::everything;
    }
    if (content.effect == effect::resumes_marketing) {
        return before == opt_out::everything ? before : opt_out::none;
    }
    // Writing again invites an answer, but not marketing.
    const bool wants_answer = (content.opens != opening::nothing || content.effect == effect::replaces) &&
                              found != intent::none && found != intent::thanks &&
                              found != intent::acknowledgement;
    return wants_answer ? std::min(before, opt_out::marketing) : before;
}

bool is_answer(txn& tx, const message& one) {
    if (const auto sent = store::outbox_of_message(tx.db, one.id)) {
        return sent->state != send_state::recalled && sent->state != send_state::failed;
    }
    return one.kind == message_kind::echo && one.fate != message_fate::revoked && one.supersedes.empty() &&
           one.type != "unsupported";
}

}  // namespace

conversation with_allowances(txn& tx, conversation chat, const inbound_message& content,
                             const classification& read) {
    const auto* rules = tx.shop.rules_of(chat.channel);
    const auto sent_at = std::min(content.sent_at, tx.now);
    // Deliveries come in any order. An older message changes nothing, nor reopens what the platform closed.
    const bool predates_closing =
        chat.window_ends_at <= tx.now && sent_at < std::min(chat.heard_at, chat.window_ends_at);
    const bool is_latest =
        !rules || (sent_at + rules->reply_window >= chat.window_ends_at && !predates_closing);
    chat.heard_at = content.opens == opening::nothing ? chat.heard_at : std::max(chat.heard_at, sent_at);
    if (rules && content.opens == opening::window && is_latest) {
        chat.window_ends_at = sent_at + rules->reply_window;
        // Its time is cut to the second.
        chat.window_opened_at = std::min<instant>(tx.now, sent_at + std::chrono::seconds(1));
    } else if (content.opens == opening::brief_window) {
        chat.brief_window_opened_at = std::max(chat.brief_window_opened_at, sent_at);
    }
    const bool typed_stop = read.intent == intent::opt_out || read.stops_marketing;
    const bool is_choice = typed_stop || content.effect == effect::stops_marketing ||
                           content.effect == effect::resumes_marketing;
    // A typed stop always binds. Anything else yields to a later choice.
    if (!typed_stop &&
        (is_choice ? sent_at < chat.opt_out_chosen_at : sent_at <= chat.opt_out_chosen_at || !is_latest)) {
        return chat;
    }
    return with_opt_out(tx, chat, opt_out_after(chat.opted_out, content, read),
                        is_choice ? std::optional(sent_at) : std::nullopt);
}

conversation with_opt_out(txn& tx, conversation chat, opt_out extent, std::optional<instant> chosen_at,
                          const actor* by) {
    chat.opt_out_chosen_at = std::max(chat.opt_out_chosen_at, chosen_at.value_or(instant()));
    if (std::exchange(chat.opted_out, extent) != extent) {
        audit(tx, audit_kind::opt_out_changed, chat.id, {{"to", extent}}, by);
    }
    return chat;
}

void retire_earlier(txn& tx, const conversation& chat, const message& earlier, message_fate fate) {
    store::retire_message(tx.db, earlier.id, fate);
    if (!earlier.open) {
        return;
    }
    const auto active = store::active_escalation(tx.db, chat.id, tx.now);
    // Sales keeps what it has been given, and so does whoever has claimed the conversation.
    const bool moot = active && active->team == team::front_desk && !active->claimed_at && earlier.team &&
                      !store::awaits_team(tx.db, chat.id);
    if (moot) {
        end_escalation(tx, *active, name_of(fate));
    }
    const auto pending = store::pending_draft(tx.db, chat.id);
    if (pending && pending->origin != draft_origin::person &&
        (moot || std::count(pending->answers.begin(), pending->answers.end(), earlier.id) > 0)) {
        withdraw_draft(tx, *pending);
        redraft(tx, chat);
    }
}

void note_echo(txn& tx, const conversation& chat, instant written_at) {
    auto echoed = chat;
    echoed.echoed_at = std::max(chat.echoed_at, std::min(written_at, tx.now));
    store::update_conversation(tx.db, chat, echoed);
    const bool answers = store::close_messages_until(tx.db, chat.id, written_at);
    if (!answers && !store::open_message_ids(tx.db, chat.id).empty()) {
        return;  // older than all that waits
    }
    // The echo's time is cut to the second.
    if (const auto pending = store::pending_draft(tx.db, chat.id);
        pending && (answers || pending->created_at < written_at + std::chrono::seconds(1))) {
        withdraw_draft(tx, *pending);
    }
    if (const auto active = store::active_escalation(tx.db, chat.id, tx.now)) {
        note_reply(tx, *active, std::nullopt);
    }
    redraft(tx, chat);
}

void note_changed_echo(txn& tx, const conversation& chat, bool revoked) {
    auto changed = chat;
    changed.echoed_at = revoked ? instant() : chat.echoed_at;
    store::update_conversation(tx.db, chat, changed);
    std::vector<message> unanswered;
    for (auto& one : store::list_messages(tx.db, chat.id, INT64_MAX, questions_per_draft)) {
        if (is_answer(tx, one)) {
            unanswered.clear();
        } else if (one.fate == message_fate::stands && one.intent != intent::none &&
                   !is_small_talk(one.intent)) {
            unanswered.push_back(std::move(one));
        }
    }
    for (const auto& asked : unanswered) {
        const auto owner = is_price(asked.intent) ? team::sales : team::front_desk;
        store::hand_to_team(tx.db, {asked.id}, owner);
        escalate(tx, chat.id, owner, std::string(owner == team::sales ? name_of(asked.intent) : "unknown"));
    }
    if (const auto pending = store::pending_draft(tx.db, chat.id);
        pending && pending->origin != draft_origin::person && !unanswered.empty()) {
        withdraw_draft(tx, *pending);
    }
}

}  // namespace countersign
