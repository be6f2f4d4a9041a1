#include "core/conversation/intake.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/effects.hpp"
#include "core/conversation/escalation.hpp"
#include "core/conversation/identity.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/topics.hpp"
#include "core/privacy/erasure.hpp"
#include "core/reports/measures.hpp"
#include "core/routing/dispatch.hpp"
#include "core/store/annotations.hpp"
#include "core/store/conversations.hpp"
#include "core/store/escalations.hpp"
#include "core/store/media.hpp"
#include "core/store/webhooks.hpp"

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
        default:
            return content.on_standby ? business.classifier->classify(content.text)
                                      : classification{intent::none};
    }
    auto found = business.classifier->classify(words_of(content));
    // A receipt captioned "done" is not small talk, and models transcribe noise as "Thank you".
    const bool has_file = content.file || content.type == transcript_type;
    found.intent = has_file && is_small_talk(found.intent) ? intent::no_text : found.intent;
    return found;
}

conversation updated_by(txn& tx, conversation chat, const reading& read) {
    const auto& content = read.content;
    const auto learn = [](std::string& field, const std::string& value) {
        field = value.empty() ? field : value;
    };

    learn(chat.name, content.name);
    // "Ok" and "thanks" are said in every language.
    if (chat.language.empty() ||
        (read.found.intent != intent::thanks && read.found.intent != intent::acknowledgement)) {
        learn(chat.language, read.found.language);
    }
    if (tx.now - chat.updated_at > tx.shop.reset_after) {
        forget_topic(chat);
    }
    chat.updated_at = tx.now;
    return with_allowances(tx, std::move(chat), content, read.found);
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

// Edits and revokes all name the original, and come in any order. A revoke beats them all; else the latest
// edit stands. Gives the fate of the one that has just come.
message_fate settle_versions(txn& tx, const conversation& chat, const inbound_message& content,
                             message_fate dealt) {
    auto own = message_fate::stands;
    for (const auto& other : store::messages_superseding(tx.db, chat.id, content.about)) {
        if (other.type == revoke_type) {
            own = dealt == message_fate::revoked ? own : message_fate::revoked;
        } else if (dealt == message_fate::revoked || other.at <= content.sent_at) {
            retire_earlier(tx, chat, other, std::max(dealt, other.fate));
        } else {
            own = std::max(own, message_fate::replaced);
        }
    }
    return own;
}

// Also retires the earlier message that this one replaces or revokes.
message message_of(txn& tx, const conversation& chat, const reading& read) {
    const auto& content = read.content;
    message stored{.conversation_id = chat.id,
                   .direction = content.direction,
                   .kind = content.kind,
                   .type = content.type,
                   .text = content.text,
                   .detail = content.detail,
                   .salt = new_salt(),
                   .at = content.sent_at,
                   .platform_id = content.platform_id,
                   .context = content.context};
    const auto copies = content.about.empty()
                            ? std::vector<message>()
                            : store::messages_with_platform_id(tx.db, chat.id, content.about);
    stored.about_id = copies.empty() ? std::nullopt : std::optional(copies.front().id);
    if (read.retired_key.empty()) {
        return stored;
    }
    const bool revokes = content.effect == effect::revokes;
    const auto dealt = revokes ? message_fate::revoked : message_fate::replaced;
    if (copies.empty()) {
        store::mark_seen(tx.db, read.retired_key, revokes ? sighting::revoked : sighting::replaced);
    }
    for (const auto& earlier : copies) {
        // History makes no work, so its edit must not close a question that waits.
        if (earlier.direction == content.direction &&
            (revokes || !earlier.open || content.kind != message_kind::history)) {
            retire_earlier(tx, chat, earlier, std::max(dealt, earlier.fate));
        }
    }
    stored.supersedes = content.about;
    stored.fate = settle_versions(tx, chat, content, dealt);
    return stored;
}

// What its edits and revokes have made of a message, whichever of its copies they met.
message_fate fate_so_far(txn& tx, const conversation& chat, const std::string& platform_id, sighting before) {
    auto fate = before == sighting::revoked
                    ? message_fate::revoked
                    : (before == sighting::replaced ? message_fate::replaced : message_fate::stands);
    for (const auto& other : store::messages_superseding(tx.db, chat.id, platform_id)) {
        fate = std::max(fate, other.type == revoke_type ? message_fate::revoked : message_fate::replaced);
    }
    return fate;
}

void store_message(txn& tx, const conversation& chat, const inbound_message& content, message& stored) {
    stored.id = store::add_message(tx.db, stored);
    audit(tx, stored.direction == direction::out ? audit_kind::sent_outside : audit_kind::message_received,
          chat.id,
          {{"message", stored.id},
           {"intent", stored.intent},
           {"sent", stored.at.time_since_epoch().count()},
           {"digest", to_hex(salted_digest(stored.salt, stored.text))}});
    if (const auto& file = content.file; file && !file->platform_id.empty()) {
        store::add_media(
            tx.db, {0, chat.id, stored.id, chat.channel, file->platform_id, file->mime_type, file->filename,
                    file->is_voice, file->sha256, 0, media_state::pending, tx.now});
        tx.queued_work = true;
    }
}

// Or else it would outlive its sender's erasure.
void drop_sealed_copy(txn& tx, const inbound_message& content) {
    const auto chat = store::find_customer(tx.db, {.channel = content.channel, .scope = platform_scope});
    for (const auto& sealed :
         chat ? store::messages_of_type(tx.db, *chat, sealed_type) : std::vector<message>()) {
        if (sealed.platform_id == content.unseals) {
            retire_earlier(tx, *chat, sealed, message_fate::replaced);
            erase_texts(tx, chat->id, {{sealed.id}}, "unsealed");
        }
    }
}

void route_in(txn& tx, const conversation& known, const reading& read, message stored) {
    const auto& content = read.content;
    auto chat = updated_by(tx, known, read);
    const auto active = store::active_escalation(tx.db, chat.id, tx.now);

    const auto found =
        is_awaited_detail(*tx.shop.style, chat, content.text) ? intent::other : read.found.intent;
    auto searched = read.searched;
    const auto step = active && active->team == team::sales
                          ? std::nullopt
                          : follow_topic(*tx.shop.style, chat, found, content.text, searched);
    if (step) {
        carry_topic_forward(tx, chat, *step);
    }
    store::update_conversation(tx.db, known, chat);

    auto current = situation_for(tx, chat, found, active);
    if (content.is_tapped && !current.awaited) {
        current.awaited = {.team = team::front_desk};
    }
    auto chosen = route_message(found, searched.best, current);
    stored.intent = found;
    stored.language = chat.language;
    stored.grievance = read.found.grievance;
    apply_route(stored, chosen, searched.answer);
    store_message(tx, chat, content, stored);

    for (const auto& tag : found == read.found.intent ? read.tags : std::vector<std::string>()) {
        store::add_tag(tx.db, chat.id, tag);
    }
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
    tx.changed.arrivals = tx.changed.arrivals || chosen.open || chosen.courtesy;
    follow_route(tx, chat, chosen, stored.grievance || step || !stored.supersedes.empty());
}

}  // namespace

reading read_message(inbound_message content, const shop& business, const hmac_sha256& duplicate_hash,
                     instant now) {
    const auto key_of = [&](const std::string& id) {
        auto key = duplicate_hash(content.channel + '\n' + id);
        key.resize(duplicate_key_bytes);
        return key;
    };
    reading read{.duplicate_key = key_of(content.unique_id), .found = classify_content(content, business)};
    if (!content.about.empty() && (content.effect == effect::replaces || content.effect == effect::revokes)) {
        read.retired_key = key_of(content.about);
    }
    if (content.kind == message_kind::words) {
        read.searched =
            suggest(business, read.found.intent,
                    {words_of(content), read.found.language, business.audience_of(content.channel, now)});
    }
    if (content.kind == message_kind::words || content.kind == message_kind::order) {
        read.tags = automatic_tags(business, read.found, words_of(content));
    }
    read.content = std::move(content);
    return read;
}

bool take_in(txn& tx, const reading& read) {
    const auto& content = read.content;
    if (!content.unseals.empty()) {
        drop_sealed_copy(tx, content);
    }
    const auto before = store::mark_seen(tx.db, read.duplicate_key, content.sighting);
    // History has the words and a placeholder has the claim on a person, so both stand.
    const bool complements = before && std::min(*before, content.sighting) == sighting::history &&
                             std::max(*before, content.sighting) == sighting::placeholder;
    if (complements) {
        store::mark_seen(tx.db, read.duplicate_key, sighting::history_and_placeholder);
    }
    if ((before >= content.sighting && !complements) || has_left_since(tx, content)) {
        return false;
    }
    const auto known = conversation_of(tx, content);
    auto stored = message_of(tx, known, read);
    if (before) {
        stored.fate = std::max(stored.fate, fate_so_far(tx, known, content.platform_id, *before));
        for (const auto& lesser : store::messages_with_platform_id(tx.db, known.id, content.platform_id)) {
            if (!complements) {
                retire_earlier(tx, known, lesser, std::max(message_fate::replaced, lesser.fate));
            }
        }
    }
    if (content.kind == message_kind::echo || content.kind == message_kind::history) {
        store_message(tx, known, content, stored);
        if (content.kind == message_kind::echo && content.effect != effect::none) {
            note_changed_echo(tx, known, content.effect == effect::revokes);
        } else if (content.kind == message_kind::echo && stored.fate != message_fate::revoked) {
            note_echo(tx, known, stored.at);
        } else if (content.on_standby) {
            store::update_conversation(tx.db, known, updated_by(tx, known, read));
        }
    } else if (stored.fate != message_fate::stands ||
               (content.sent_at < known.echoed_at && content.effect <= effect::replaces)) {
        // Superseded or answered before it came, but it still opens the window, and a stop still binds.
        stored.intent = read.found.intent;
        store::update_conversation(tx.db, known, updated_by(tx, known, read));
        store_message(tx, known, content, stored);
    } else if (content.effect == effect::unsubscribes &&
               content.sent_at + std::chrono::seconds(1) > known.heard_at) {
        // One that arrives after the customer has come back must not erase them.
        erase_unsubscriber(tx, known, content);
    } else {
        route_in(tx, known, read, std::move(stored));
    }
    return true;
}

void retry_sealed_webhooks(txn& tx, const std::string& channel) {
    if (const auto chat = store::find_customer(tx.db, {.channel = channel, .scope = platform_scope})) {
        for (const auto& sealed : store::messages_of_type(tx.db, *chat, sealed_type)) {
            store::append_webhook(tx.db, channel, sealed.at, sealed.detail);
        }
    }
}

inbound_message transcript_of(const conversation& chat, const message& voice, std::string text) {
    return {.channel = chat.channel,
            .scope = chat.scope,
            .phone = chat.phone,
            .user_id = chat.user_id,
            .unique_id = "transcript " + std::to_string(voice.id),
            .kind = message_kind::words,
            .type = transcript_type,
            .text = std::move(text),
            .sent_at = voice.at,
            .context = "Transcribed by a model; the voice note is the original.",
            .effect = effect::replaces,
            .about = voice.platform_id};
}

}  // namespace countersign
