#include "core/conversation/intake.hpp"

#include <re2/re2.h>

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/topics.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/inbox.hpp"
#include "core/store/learning.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

constexpr std::size_t duplicate_key_bytes = 16;

const std::string& words_of(const inbound_message& content) {
    return content.words.empty() ? content.text : content.words;
}

classification classify_content(const inbound_message& content, const shop& business) {
    switch (content.kind) {
        case message_kind::words: break;
        case message_kind::order: return {intent::quote};
        case message_kind::attachment: return {intent::no_text};
        case message_kind::unreadable: return {intent::unreadable};
        default: return {intent::none};
    }
    auto found = business.classifier->classify(words_of(content));
    // A receipt captioned "done" is not small talk.
    found.intent = content.has_attachment && is_small_talk(found.intent) ? intent::no_text : found.intent;
    return found;
}

conversation updated_by(const txn& tx, conversation chat, const reading& read) {
    const auto& content = read.content;
    const auto learn = [](std::string& field, const std::string& value) {
        field = value.empty() ? field : value;
    };
    learn(chat.phone, content.phone);
    learn(chat.user_id, content.user_id);
    learn(chat.name, content.name);
    // "Ok" and "thanks" are said in every language.
    if (chat.language.empty() ||
        (read.found.intent != intent::thanks && read.found.intent != intent::acknowledgement)) {
        learn(chat.language, read.found.language);
    }
    if (const auto* rules = tx.shop.rules_of(chat.channel);
        rules && content.kind != message_kind::event && content.type != "reaction") {
        chat.window_ends_at =
            std::max(chat.window_ends_at, std::min(content.sent_at, tx.now) + rules->reply_window);
    }
    if (tx.now - chat.updated_at > tx.shop.reset_after) {
        forget_topic(chat);
    }
    chat.updated_at = tx.now;
    return chat;
}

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

// Messages that still wait for an earlier follow-up question now wait for this step instead.
void carry_topic_forward(txn& tx, const conversation& chat, const topic_step& step) {
    for (const auto& earlier : store::open_questions(tx.db, chat.id, questions_per_draft)) {
        if (earlier.answer.ref == follow_up_ref) {
            step.question.empty()
                ? store::hand_to_team(tx.db, {earlier.message_id}, team::front_desk)
                : store::set_answer(tx.db, earlier.message_id, {follow_up_ref, step.question});
        }
    }
}

void apply_route(message& stored, const route& chosen, const suggestion& answer) {
    stored.answer = chosen.use_suggestion ? answer : suggestion();
    stored.team = chosen.team;
    stored.open = chosen.open;
}

void follow_route(txn& tx, const conversation& chat, const route& chosen) {
    if (chosen.team) {
        escalate(tx, chat.id, *chosen.team, chosen.reason, chosen.assignee_id);
    }
    if (chosen.open || chosen.courtesy) {
        redraft(tx, chat, chosen.courtesy);
    }
}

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

reading read_message(inbound_message content, const shop& business, const hmac_sha256& duplicate_hash,
                     instant now) {
    reading read{.duplicate_key = duplicate_hash(content.channel + '\n' + content.unique_id),
                 .found = classify_content(content, business)};
    read.duplicate_key.resize(duplicate_key_bytes);
    if (content.kind == message_kind::words) {
        read.searched =
            suggest(business, read.found.intent,
                    {words_of(content), read.found.language, business.audience_of(content.channel, now)});
    }
    read.content = std::move(content);
    return read;
}

bool take_in(txn& tx, const reading& read) {
    if (!store::mark_seen(tx.db, read.duplicate_key)) {
        return false;
    }
    const auto& content = read.content;
    const conversation sender{.channel = content.channel,
                              .scope = content.scope,
                              .phone = content.phone,
                              .user_id = content.user_id};
    const auto known = store::find_customer(tx.db, sender);
    auto chat = updated_by(tx, known.value_or(sender), read);
    const auto active = known ? store::active_escalation(tx.db, chat.id, tx.now) : std::nullopt;

    const auto found =
        is_awaited_detail(*tx.shop.style, chat, content.text) ? intent::other : read.found.intent;
    auto searched = read.searched;
    const bool may_follow_up = found == intent::other && searched.best != prospect::approved &&
                               !(active && active->team == team::sales);
    const auto step = may_follow_up ? advance_topic(*tx.shop.style, chat, content.text) : std::nullopt;
    if (step) {
        searched = step->question.empty()
                       ? search_outcome()
                       : search_outcome{prospect::retrieved, {follow_up_ref, step->question}};
        carry_topic_forward(tx, chat, *step);
    }
    if (known) {
        store::update_conversation(tx.db, *known, chat);
    } else {
        chat.id = store::add_conversation(tx.db, chat);
    }

    auto chosen = route_message(found, searched.best, situation_for(tx, chat, found, active));
    message stored{.conversation_id = chat.id,
                   .kind = content.kind,
                   .type = content.type,
                   .text = content.text,
                   .detail = content.detail,
                   .salt = new_salt(),
                   .at = content.sent_at,
                   .intent = found,
                   .language = chat.language,
                   .grievance = read.found.grievance};
    apply_route(stored, chosen, searched.answer);
    stored.id = store::add_message(tx.db, stored);
    audit(tx, audit_kind::message_received, chat.id,
          {{"message", stored.id},
           {"intent", found},
           {"digest", to_hex(salted_digest(stored.salt, stored.text))}});

    if (step) {
        chosen.reason = chat.topic;
    } else if (searched.blocked && chosen.courtesy) {
        searched.blocked->content.conversation_id = chat.id;
        searched.blocked->content.answers = {stored.id};
        record_blocked(tx, searched.blocked->content, searched.blocked->findings);
        chosen.reason = "blocked_draft";
    }
    if (!chosen.team && active && content.kind != message_kind::event) {
        note_customer_activity(tx, *active);
    }
    follow_route(tx, chat, chosen);
    return true;
}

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

void retry_sealed_webhooks(txn& tx, const std::string& channel) {
    if (const auto chat = store::find_customer(tx.db, {.channel = channel, .scope = platform_scope})) {
        for (const auto& sealed : store::messages_of_type(tx.db, *chat, sealed_type)) {
            store::append_webhook(tx.db, channel, sealed.at, sealed.detail);
        }
    }
}

}  // namespace countersign
