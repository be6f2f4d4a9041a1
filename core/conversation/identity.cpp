#include "core/conversation/identity.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/effects.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/customers.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"

namespace countersign {
namespace {

std::optional<conversation> find_by_ids(txn& tx, const inbound_message& content, const std::string& phone,
                                        const std::string& user_id) {
    return store::find_customer(
        tx.db, {.channel = content.channel, .scope = content.scope, .phone = phone, .user_id = user_id});
}

// A question in the other conversation, written after the stop, is the customer writing again.
opt_out opt_out_beside(txn& tx, const conversation& chat, const conversation& other) {
    const auto open = store::open_questions(tx.db, other.id, 1);
    const bool wrote_again = !open.empty() && store::find_message(tx.db, open.back().message_id).value().at >
                                                  chat.opt_out_chosen_at;
    return wrote_again ? std::min(chat.opted_out, opt_out::marketing) : chat.opted_out;
}

// The older conversation takes in the newer. A person's draft outlasts a prepared one.
conversation merge(txn& tx, conversation kept, conversation other) {
    if (other.id < kept.id) {
        std::swap(kept, other);
    }
    if (kept.echoed_at != other.echoed_at) {
        note_echo(tx, kept.echoed_at < other.echoed_at ? kept : other,
                  std::max(kept.echoed_at, other.echoed_at));
    }
    const auto ours = store::pending_draft(tx.db, kept.id);
    if (const auto theirs = store::pending_draft(tx.db, other.id); ours && theirs) {
        withdraw_draft(tx, ours->origin == draft_origin::person && theirs->origin != draft_origin::person
                               ? *theirs
                               : *ours);
    }
    const auto opted_out = std::max(opt_out_beside(tx, kept, other), opt_out_beside(tx, other, kept));
    const auto active = store::active_escalation(tx.db, other.id, tx.now);
    store::merge_conversation(tx.db, other.id, kept.id);
    audit(tx, audit_kind::conversations_merged, kept.id, {{"merged", other.id}});
    tx.changed.note(other.id);
    auto joined = kept;
    joined.window_ends_at = std::max(kept.window_ends_at, other.window_ends_at);
    joined.opted_out = opted_out;
    joined.opt_out_chosen_at = std::max(kept.opt_out_chosen_at, other.opt_out_chosen_at);
    joined.echoed_at = std::max(kept.echoed_at, other.echoed_at);
    joined.heard_at = std::max(kept.heard_at, other.heard_at);
    store::update_conversation(tx.db, kept, joined);
    if (active) {
        end_escalation(tx, *active, "merged");
        escalate(tx, kept.id, active->team, active->reason, active->assignee_id);
    }
    redraft(tx, joined);
    return joined;
}

conversation with_ids(txn& tx, const conversation& chat, const std::string& phone,
                      const std::string& user_id) {
    auto changed = chat;
    changed.phone = phone;
    changed.user_id = user_id;
    if (phone != chat.phone || user_id != chat.user_id) {
        store::update_conversation(tx.db, chat, changed);
    }
    return changed;
}

// A phone number belongs to whoever wrote from it last. Takes it from its holder, who is then reached by
// user id, or gives false if they have written since.
bool wrest_phone(txn& tx, const inbound_message& content, const std::optional<conversation>& holder,
                 const std::string& user_id) {
    if (!holder || holder->user_id.empty() || holder->user_id == user_id) {
        return true;
    }
    if (content.sent_at < holder->heard_at) {
        return false;
    }
    with_ids(tx, *holder, "", holder->user_id);
    return true;
}

std::optional<conversation> holder_of(txn& tx, const inbound_message& content, const std::string& phone,
                                      const std::string& user_id) {
    if (phone.empty() || user_id.empty()) {
        return std::nullopt;
    }
    const auto holder = find_by_ids(tx, content, phone, "");
    return holder || phone != content.phone || content.other_phone.empty()
               ? holder
               : find_by_ids(tx, content, content.other_phone, "");
}

conversation change_identity(txn& tx, conversation chat, const inbound_message& content) {
    // A later notice, or a message from the new number, can come before this notice.
    const auto moved_on =
        content.new_user_id.empty()
            ? store::find_by_former_id(tx.db, content.channel, content.scope, content.new_phone,
                                       content.sent_at)
            : store::find_by_former_id(tx.db, content.channel, content.scope, content.new_user_id, {});
    auto phone = moved_on ? moved_on->phone : content.new_phone;
    auto user_id = moved_on ? moved_on->user_id : content.new_user_id;
    const std::array formers{chat.phone, chat.user_id, content.phone, content.user_id};
    if (const auto early = find_by_ids(tx, content, phone, user_id); early) {
        // What the notice leaves out may be known from their message, unless it is the old identity's.
        const auto learn = [&](std::string& id, const std::string& known, const std::string& old) {
            const bool is_new = early->id != chat.id || (!old.empty() && known != old);
            id = id.empty() && is_new ? known : id;
        };
        learn(phone, early->phone, content.phone);
        learn(user_id, early->user_id, content.user_id);
        chat = early->id == chat.id ? chat : merge(tx, chat, *early);
    }
    if (const auto holder = holder_of(tx, content, phone, user_id);
        holder && holder->id != chat.id && holder->user_id.empty()) {
        chat = merge(tx, chat, *holder);
    }
    for (const auto& former : formers) {
        if (!former.empty() && former != phone && former != user_id) {
            store::add_former_id(tx.db, chat, former, content.sent_at);
        }
    }
    audit(tx, audit_kind::identity_changed, chat.id, json::object());
    // A new number means a new id too, so whichever the notice leaves out is no longer known.
    const bool has_phone =
        phone == chat.phone || wrest_phone(tx, content, holder_of(tx, content, phone, user_id), user_id);
    return with_ids(tx, chat, has_phone ? phone : "", user_id);
}

conversation find_or_add(txn& tx, const inbound_message& content) {
    auto chat = find_by_ids(tx, content, content.phone, content.user_id);
    if (!chat && !content.other_phone.empty()) {
        chat = find_by_ids(tx, content, content.other_phone, content.user_id);
    }
    if (!chat) {
        // A phone number may have passed to someone else, so a user id decides where there is one, and an old
        // number counts only until a day after it was given up.
        if (auto former = store::find_by_former_id(
                tx.db, content.channel, content.scope,
                content.user_id.empty() ? content.phone : content.user_id,
                content.user_id.empty() ? content.sent_at - std::chrono::days(1) : instant())) {
            return *former;
        }
        conversation added{
            .channel = content.channel,
            .scope = content.scope,
            .phone = wrest_phone(tx, content, holder_of(tx, content, content.phone, content.user_id),
                                 content.user_id)
                         ? content.phone
                         : "",
            .user_id = content.user_id};
        added.id = store::add_conversation(tx.db, added);
        return added;
    }
    // Replies go to the number as the customer last wrote from it, not as our side or old history spells it.
    const bool sets_phone =
        !content.phone.empty() &&
        (chat->phone.empty() || (content.kind < message_kind::echo && content.opens != opening::nothing &&
                                 content.sent_at >= chat->heard_at));
    const auto phone = sets_phone ? content.phone : chat->phone;
    const auto user_id = content.user_id.empty() ? chat->user_id : content.user_id;
    if (phone != chat->phone) {
        const auto holder = holder_of(tx, content, phone, user_id);
        if (!wrest_phone(tx, content, holder, user_id)) {
            return *chat;
        }
        if (holder && holder->id != chat->id && holder->user_id.empty()) {
            chat = merge(tx, *chat, *holder);
        }
    }
    return with_ids(tx, *chat, phone, user_id);
}

}  // namespace

conversation conversation_of(txn& tx, const inbound_message& content) {
    auto chat = find_or_add(tx, content);
    // Whoever has written from that number since is not the one who gave it up.
    const bool is_stale =
        chat.phone == content.phone && content.sent_at + std::chrono::minutes(1) < chat.heard_at;
    return content.effect == effect::changes_identity && !is_stale
               ? change_identity(tx, std::move(chat), content)
               : chat;
}

}  // namespace countersign
