#include "core/privacy/erasure.hpp"

#include <set>
#include <span>

#include "core/approval/approve.hpp"
#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/alerts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/customers.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"
#include "core/store/retention.hpp"

namespace countersign {
namespace {

// WeChat gives up on a delivery within a minute.
constexpr std::chrono::hours departure_life(1);

std::vector<std::string> ids_of(txn& tx, const conversation& chat) {
    auto ids = store::former_ids_of(tx.db, chat.id);
    ids.insert(ids.end(), {chat.phone, chat.user_id});
    std::erase(ids, "");
    return ids;
}

// Notices and unreadable bodies are filed under no customer, but can name one, and channels can share a URL.
void erase_mentions(txn& tx, const conversation& chat, const std::string& why, const actor* by) {
    if (why == "retention") {
        return;
    }
    const auto ids = ids_of(tx, chat);
    std::set channels{chat.channel};
    for (const auto& [name, rules] : tx.shop.channels) {
        channels.insert(name);
    }
    for (const auto& channel : channels) {
        const auto platform = store::find_customer(tx.db, {.channel = channel, .scope = platform_scope});
        for (const auto& id : std::span(ids).first(platform ? ids.size() : 0)) {
            if (auto found = store::messages_mentioning(tx.db, platform->id, id); !found.empty()) {
                erase_texts(tx, platform->id, {std::move(found)}, why, by);
            }
        }
    }
}

}  // namespace

void erase_texts(txn& tx, row_id conversation_id, const store::text_rows& rows, std::string_view why,
                 const actor* by) {
    store::erase_texts(tx.db, rows);
    store::mark_chore_done(tx.db, erasure_chore, tx.now);
    audit(tx, audit_kind::erased, conversation_id,
          {{"why", why}, {"messages", rows.messages}, {"drafts", rows.drafts}}, by);
    tx.queued_work = true;
}

bool erase_conversation(txn& tx, const conversation& chat, const std::string& why, const actor* by) {
    if (auto placed = store::find_hold(tx.db, chat.id)) {
        // A request stands even if they come back.
        placed->erasure_waits = placed->erasure_waits == "requested" ? placed->erasure_waits : why;
        placed->asked_at = tx.now;
        store::save_hold(tx.db, *placed);
        audit(tx, audit_kind::erasure_deferred, chat.id, {{"why", why}}, by);
        return false;
    }
    if (const auto pending = store::pending_draft(tx.db, chat.id)) {
        withdraw_draft(tx, *pending);
    }
    if (const auto active = store::active_escalation(tx.db, chat.id, tx.now)) {
        end_escalation(tx, *active, "erased", by);
    }
    for (auto& queued : store::queued_sends(tx.db, chat.id)) {
        mark_recalled(tx, queued, store::load_approval(tx.db, queued.approval_id).draft_id, by);
    }
    erase_mentions(tx, chat, why, by);
    store::erase_identity(tx.db, chat.id);
    erase_texts(tx, chat.id, store::texts_of(tx.db, chat.id), why, by);
    return true;
}

result<std::vector<conversation>> conversations_of_customer(txn& tx, row_id conversation_id) {
    const auto chat = require_conversation(tx, conversation_id).value();
    if (chat.scope == merged_scope) {
        return problem{refusal::conflict,
                       "This conversation was merged into the customer's earlier one. Use that one."};
    }
    auto found = store::conversations_with_ids(tx.db, chat.phone, chat.user_id);
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (auto& earlier : store::conversations_under_former_ids(tx.db, found[index].id)) {
            if (std::ranges::count(found, earlier.id, &conversation::id) == 0) {
                found.push_back(std::move(earlier));
            }
        }
    }
    return found.empty() ? std::vector{chat} : found;
}

result<bool> erase_customer(txn& tx, const actor& by, row_id conversation_id) {
    bool all_erased = true;
    for (const auto& chat : conversations_of_customer(tx, conversation_id).value()) {
        for (const auto& id : ids_of(tx, chat)) {
            if (store::backlog_mentions(tx.db, id)) {
                return problem{refusal::unavailable,
                               "A webhook about this customer is still being routed. Try again in a moment."};
            }
        }
        all_erased = erase_conversation(tx, chat, "requested", &by) && all_erased;
    }
    return all_erased;
}

void erase_unsubscriber(txn& tx, const conversation& chat, const inbound_message& notice) {
    if (!erase_conversation(tx, chat, "unsubscribed")) {
        close_window(tx, chat, tx.now);
    }
    const auto salt = new_salt();
    store::add_departure(tx.db,
                         {notice.sent_at, salt, salted_digest(salt, notice.channel + '\n' + notice.user_id)});
}

bool has_old_departures(txn& tx) { return store::has_departure_before(tx.db, tx.now - departure_life); }

void forget_departures(txn& tx) { store::drop_departures_before(tx.db, tx.now - departure_life); }

void note_repeated_delivery(txn& tx) {
    // WhatsApp gives up after a week.
    if (store::chore_done_at(tx.db, erasure_chore) > tx.now - std::chrono::days(8)) {
        store::mark_chore_done(tx.db, repeat_chore, tx.now);
    }
}

bool has_left_since(txn& tx, const inbound_message& content) {
    if (content.user_id.empty()) {
        return false;
    }
    // Times are whole seconds. Within the unsubscribe's own, only a follow can have come after it.
    const bool may_be_return = content.kind == message_kind::event && content.opens == opening::brief_window;
    const auto later =
        store::departures_after(tx.db, content.sent_at - std::chrono::milliseconds(may_be_return ? 0 : 1));
    return std::any_of(later.begin(), later.end(), [&](const store::departure& one) {
        return one.digest == salted_digest(one.salt, content.channel + '\n' + content.user_id);
    });
}

}  // namespace countersign
