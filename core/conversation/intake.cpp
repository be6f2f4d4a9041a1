#include "core/conversation/intake.hpp"

#include <re2/re2.h>

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/routing/route.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/inbox.hpp"
#include "core/store/outbox.hpp"

namespace countersign {
namespace {

constexpr std::size_t duplicate_key_bytes = 16;

classification classify_content(const inbound_message& content, const shop& business) {
    switch (content.kind) {
        case message_kind::words: return business.classifier->classify(content.text);
        case message_kind::order: return {intent::quote};
        case message_kind::attachment: return {intent::no_text};
        case message_kind::unreadable: return {intent::unreadable};
        default: return {intent::none};
    }
}

conversation conversation_for(txn& tx, const reading& read) {
    const auto& content = read.content;
    conversation chat{.channel = content.channel,
                      .scope = content.scope,
                      .phone = content.phone,
                      .user_id = content.user_id};
    const auto known = store::find_customer(tx.db, chat);
    if (known) {
        chat = *known;
    }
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
    const auto* rules = tx.shop.rules_of(chat.channel);
    if (rules && content.kind != message_kind::event && content.type != "reaction") {
        chat.window_ends_at =
            std::max(chat.window_ends_at, std::min(content.sent_at, tx.now) + rules->reply_window);
    }
    chat.updated_at = tx.now;
    if (known) {
        store::update_conversation(tx.db, *known, chat);
    } else {
        chat.id = store::add_conversation(tx.db, chat);
    }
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

}  // namespace

reading read_message(inbound_message content, const shop& business, const hmac_sha256& duplicate_hash,
                     instant now) {
    reading read{.duplicate_key = duplicate_hash(content.channel + '\n' + content.unique_id),
                 .found = classify_content(content, business)};
    read.duplicate_key.resize(duplicate_key_bytes);
    if (read.found.intent == intent::other || read.found.intent == intent::refund) {
        read.faq_id = business.knowledge->match_faq(content.text, business.audience_of(content.channel, now));
    }
    read.content = std::move(content);
    return read;
}

bool take_in(txn& tx, const reading& read) {
    if (!store::mark_seen(tx.db, read.duplicate_key)) {
        return false;
    }
    const auto& content = read.content;
    const auto found = read.found.intent;
    const auto chat = conversation_for(tx, read);
    auto active = store::active_escalation(tx.db, chat.id, tx.now);

    situation current{.replyable = chat.replyable(),
                      .escalated_to = active ? std::optional(active->team) : std::nullopt};
    if (found == intent::greeting) {
        current.has_open_messages = !store::open_questions(tx.db, chat.id, 1).empty();
    } else if (found == intent::acknowledgement) {
        current.awaited = awaited_in(tx, chat);
    }
    const auto chosen = route_message(found, !read.faq_id.empty(), current);

    message stored{.conversation_id = chat.id,
                   .kind = content.kind,
                   .type = content.type,
                   .text = content.text,
                   .detail = content.detail,
                   .salt = new_salt(),
                   .at = content.sent_at,
                   .intent = found,
                   .language = chat.language,
                   .faq_id = chosen.use_faq ? read.faq_id : "",
                   .team = chosen.team,
                   .open = chosen.open};
    stored.id = store::add_message(tx.db, stored);
    audit(tx, audit_kind::message_received, chat.id,
          {{"message", stored.id},
           {"intent", found},
           {"digest", to_hex(salted_digest(stored.salt, stored.text))}});

    if (chosen.team) {
        escalate(tx, chat.id, *chosen.team, chosen.reason, chosen.assignee_id);
    } else if (active && content.kind != message_kind::event) {
        note_customer_activity(tx, *active);
    }
    if (chosen.open || chosen.courtesy) {
        redraft(tx, chat, chosen.courtesy);
    }
    return true;
}

}  // namespace countersign
