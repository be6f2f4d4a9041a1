#include "core/approval/approve.hpp"

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/topics.hpp"
#include "core/guard/checks.hpp"
#include "core/reports/measures.hpp"
#include "core/store/accounts.hpp"
#include "core/store/audit.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

outbox_entry record_approval(txn& tx, const actor& by, const conversation& chat, const draft& approved,
                             row_id seen, bool for_sales, const std::vector<finding>& acknowledged) {
    approval given{.draft_id = approved.id,
                   .user_id = by.person.id,
                   .credential_id = by.proof.id,
                   .phone = chat.phone,
                   .recipient_user_id = chat.user_id,
                   .digest = salted_digest(approved.salt, approved.content()),
                   .for_sales = for_sales,
                   .at = tx.now};
    const auto message_id =
        store::add_message(tx.db, {.conversation_id = chat.id,
                                   .direction = direction::out,
                                   .type = "text",
                                   .text = approved.text,
                                   .at = tx.now,
                                   .team = for_sales ? std::optional(team::sales) : std::nullopt});
    auto figures = json::array();
    for (const auto& [kind, text] : acknowledged) {
        figures.push_back({{"kind", kind}, {"figure", to_hex(salted_digest(approved.salt, text))}});
    }
    given.audit_seq = audit(tx, audit_kind::approved, chat.id,
                            {{"draft", approved.id},
                             {"origin", approved.origin},
                             {"message", message_id},
                             {"seen", seen},
                             {"for_sales", for_sales},
                             {"acknowledged", figures},
                             {"digest", to_hex(given.digest)},
                             {"recipient", to_hex(recipient_digest(approved, chat.channel, given))}},
                            &by);
    outbox_entry queued{.approval_id = store::add_approval(tx.db, given),
                        .message_id = message_id,
                        .conversation_id = chat.id,
                        .channel = chat.channel,
                        .reference = to_hex(random_bytes(12)),
                        .due_at = tx.now + tx.shop.undo_delay};
    store::add_to_outbox(tx.db, queued);
    measure_reply(tx, chat, approved, given, message_id);
    tx.queued_work = true;
    store::set_draft_state(tx.db, approved.id, draft_state::approved);
    return queued;
}

}  // namespace

std::vector<finding> findings_to_acknowledge(txn& tx, const draft& proposed) {
    auto findings = proposed.origin == draft_origin::person
                        ? find_unsourced_figures(tx.shop, proposed.text, sources_from_text(proposed.sources))
                        : std::vector<finding>();
    const auto restored = proposed.state == draft_state::pending ? store::restored_at(tx.db) : std::nullopt;
    const auto predates_it = [&](row_id id) {
        return store::find_message(tx.db, id).value().at + std::chrono::seconds(1) <= restored;
    };
    if (restored && (proposed.created_at < restored ||
                     std::any_of(proposed.answers.begin(), proposed.answers.end(), predates_it))) {
        findings.push_back({finding_kind::possibly_answered, first_characters(proposed.text, 40)});
    }
    return findings;
}

void offer_again(txn& tx, draft earlier) {
    const auto chat = store::find_conversation(tx.db, earlier.conversation_id).value();
    const auto pending = store::pending_draft(tx.db, chat.id);
    if (chat.replyable() && !earlier.salt.empty() &&
        (!pending || (pending->origin != draft_origin::person && earlier.origin == draft_origin::person))) {
        earlier.parent_id = earlier.id;
        place_draft(tx, std::move(earlier), pending);
    } else {
        redraft(tx, chat);
    }
}

bool needs_sales(const draft& proposed, const std::optional<escalation>& active) {
    return proposed.answers_price ||
           (proposed.origin == draft_origin::person && active && active->team == team::sales);
}

result<outbox_entry> approve(txn& tx, const actor& caller, row_id draft_id, row_id seen, bool acknowledged) {
    // Their rights as of this transaction, which is what the log will be held to.
    const actor by{store::load_user(tx.db, caller.person.id), caller.proof};
    if (!by.person.may_reply()) {
        return problem{refusal::forbidden, "Only an operator or an admin can approve."};
    }
    const auto proposed = require_draft(tx, draft_id);
    if (!proposed) {
        return proposed.error();
    }
    if (const auto earlier = store::approval_of_draft(tx.db, draft_id);
        earlier && earlier->user_id == by.person.id) {
        return store::outbox_of_approval(tx.db, earlier->id).value();
    }
    if (proposed->state != draft_state::pending) {
        return no_longer_pending(*proposed);
    }
    const auto chat = store::find_conversation(tx.db, proposed->conversation_id).value();
    const auto active = store::active_escalation(tx.db, chat.id, tx.now);
    const bool for_sales = needs_sales(*proposed, active);
    if (for_sales && !by.person.may_answer_price()) {
        return problem{refusal::forbidden, "Only sales staff or an admin can answer a price question."};
    }
    if (const auto current = require_nothing_newer(tx, chat.id, seen); !current) {
        return current.error();
    }
    if (const auto sendable = check_sendable(tx, chat, *proposed); !sendable) {
        return sendable.error();
    }

    const auto unsourced = findings_to_acknowledge(tx, *proposed);
    const bool states_price = has_finding(unsourced, finding_kind::unsourced_money);
    if (states_price && !by.person.may_answer_price()) {
        return problem{refusal::forbidden,
                       "Only sales staff or an admin can send a price or a discount of their own.",
                       to_text(to_json_list(unsourced))};
    }
    if (!unsourced.empty() && !acknowledged) {
        return problem{
            refusal::unacceptable,
            has_finding(unsourced, finding_kind::possibly_answered)
                ? "This may have been answered after the backup was taken. Check, then repeat with "
                  "\"acknowledge\": true."
                : "The text has figures with no source. Check them, then repeat with \"acknowledge\": true.",
            to_text(to_json_list(unsourced)), "acknowledge"};
    }

    auto queued = record_approval(tx, by, chat, *proposed, seen, for_sales || states_price, unsourced);
    if (proposed->origin == draft_origin::follow_up) {
        count_follow_up(tx, chat);
    } else if (proposed->origin == draft_origin::person) {
        end_topic(tx, chat.id);
    }
    const bool team_waited = store::awaits_team(tx.db, chat.id);
    store::set_open(tx.db, proposed->answers, false);
    if (active && (proposed->origin == draft_origin::person || for_sales ||
                   (team_waited && !store::awaits_team(tx.db, chat.id)))) {
        note_reply(tx, *active, by.person.id);
    }
    redraft(tx, chat);
    return queued;
}

void mark_recalled(txn& tx, outbox_entry& queued, row_id draft_id, const actor* by) {
    queued.state = send_state::recalled;
    // The customer's next message may have been waiting behind it.
    tx.queued_work = true;
    store::update_outbox(tx.db, queued);
    audit(tx, audit_kind::recalled, queued.conversation_id,
          {{"draft", draft_id}, {"message", queued.message_id}}, by);
}

result<outbox_entry> recall(txn& tx, const actor& by, row_id draft_id) {
    auto recalled = require_draft(tx, draft_id);
    if (!recalled) {
        return recalled.error();
    }
    const auto given = store::approval_of_draft(tx.db, draft_id);
    if (!given) {
        return problem{refusal::conflict, "This draft has not been approved, so there is nothing to recall."};
    }
    auto queued = store::outbox_of_approval(tx.db, given->id).value();
    if (queued.state == send_state::recalled) {
        return queued;
    }
    if (queued.state != send_state::queued) {
        return problem{refusal::conflict, "Too late to recall: sending has begun or ended."};
    }
    mark_recalled(tx, queued, draft_id, &by);
    store::set_open(tx.db, recalled->answers, true);
    if (store::awaits_team(tx.db, queued.conversation_id)) {
        escalate(tx, queued.conversation_id, given->for_sales ? team::sales : team::front_desk,
                 given->for_sales ? "quote" : "recalled");
    }
    offer_again(tx, std::move(*recalled));
    return queued;
}

}  // namespace countersign
