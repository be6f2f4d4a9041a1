#include "core/drafting/drafts.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/compose.hpp"
#include "core/guard/checks.hpp"
#include "core/rates/rates.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/learning.hpp"
#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_reason_characters = 500;

result<void> check_fits_channel(const shop& business, const conversation& chat, std::string_view text) {
    if (!chat.replyable()) {
        return problem{refusal::conflict,
                       "Countersign cannot reply here: this is a group, a number that is not in the "
                       "settings, the platform itself, or an erased conversation."};
    }
    const auto* rules = business.rules_of(chat.channel);
    if (!rules) {
        return problem{refusal::conflict,
                       fmt::format("The channel `{}` is no longer in the settings.", chat.channel)};
    }
    static const RE2 control(R"([^\P{Cc}\t\r\n])");
    if (RE2::PartialMatch(text, control)) {
        return problem{
            refusal::unacceptable,
            "The text holds an invisible control character. Type it again rather than pasting it."};
    }
    if (auto cause = why_too_long(*rules, text); !cause.empty()) {
        return problem{refusal::unacceptable, std::move(cause)};
    }
    return {};
}

// A starter's fiction stays marked through an edit, for as long as much of it is left.
bool repeats_a_sample(txn& tx, const conversation& chat, const source& offered, std::string_view text) {
    const auto current = confirmed_source(tx, chat, offered.ref);
    return current && current->is_sample && !text.empty() && overlap_of(current->text, text) >= 0.5;
}

}  // namespace

std::optional<source> confirmed_source(txn& tx, const conversation& chat, std::string_view ref) {
    auto current = tx.shop.knowledge->find(ref, tx.shop.audience_of(chat.channel, tx.now));
    if (current) {
        const auto version = tx.shop.knowledge->entry_of(*current);
        if (const auto at = store::confirmed_at(tx.db, version.digest)) {
            current->checked = std::max(current->checked, to_text(tx.shop.calendar.day_of(*at)));
        } else {
            current->is_sample = version.is_sample;
        }
    }
    return current;
}

draft courtesy_draft(const shop& business, const conversation& chat, draft_origin origin) {
    const auto wanted = origin == draft_origin::greeting ? phrase::greeting : phrase::holding;
    return {.origin = origin, .text = business.style->wording(wanted, chat.language)};
}

result<void> may_discard(const actor& by, const draft& pending) {
    if (pending.answers_price && pending.author_id != by.person.id && !by.person.may_answer_price()) {
        return problem{refusal::forbidden,
                       "Only sales staff or an admin can decide on the answer to a price question."};
    }
    return {};
}

void request_draft(txn& tx, row_id conversation_id, bool afresh) {
    store::queue_draft_job(tx.db, conversation_id, afresh);
    tx.queued_work = true;
}

void redraft(txn& tx, const conversation& chat, std::optional<draft_origin> courtesy) {
    if (!chat.replyable()) {
        return;
    }
    const auto pending = store::pending_draft(tx.db, chat.id);
    const auto open = store::open_questions(tx.db, chat.id, questions_per_draft);
    const bool lost_source = std::any_of(open.begin(), open.end(), [&](const question& asked) {
        return has_lost_its_source(tx, chat, asked);
    });
    if (lost_source || std::any_of(open.begin(), open.end(), std::mem_fn(&question::unassigned))) {
        const auto covered = [&](const question& asked) {
            return (asked.team && asked.answer.ref.empty()) ||
                   std::count(pending->answers.begin(), pending->answers.end(), asked.message_id) > 0;
        };
        if (!pending ||
            (pending->origin != draft_origin::person &&
             (pending->origin != draft_origin::model || !std::all_of(open.begin(), open.end(), covered) ||
              !why_out_of_date(tx, chat, *pending).empty()))) {
            request_draft(tx, chat.id);
        }
        return;
    }
    if (pending && pending->origin == draft_origin::person) {
        return;
    }
    auto next = compose_answer(tx, chat, open);
    if (!next && pending && !is_courtesy(pending->origin) && why_out_of_date(tx, chat, *pending).empty() &&
        std::any_of(open.begin(), open.end(),
                    [&](const question& asked) { return asked.message_id == pending->answers.back(); })) {
        return;
    }
    if (!next && courtesy) {
        next = courtesy_draft(tx.shop, chat, *courtesy);
    }
    if (next) {
        next->high_risk =
            next->high_risk || std::any_of(open.begin(), open.end(), std::mem_fn(&question::grievance));
        if (!pending || pending->text != next->text || pending->answers != next->answers ||
            pending->sources != next->sources || pending->high_risk != next->high_risk) {
            next->conversation_id = chat.id;
            place_draft(tx, std::move(*next), pending);
        }
        return;
    }
    const bool with_sales = std::any_of(open.begin(), open.end(),
                                        [](const question& asked) { return asked.team == team::sales; });
    if (pending && (with_sales || pending->origin != draft_origin::holding)) {
        withdraw_draft(tx, *pending);
    }
}

void record_blocked(txn& tx, draft blocked, const std::vector<finding>& findings) {
    blocked.state = draft_state::blocked;
    blocked.findings = to_text(to_json_list(findings));
    blocked.salt = new_salt();
    blocked.created_at = tx.now;
    auto kinds = json::array();
    for (const auto& found : findings) {
        kinds.push_back(found.kind);
    }
    audit(tx, audit_kind::draft_blocked, blocked.conversation_id,
          {{"draft", store::add_draft(tx.db, blocked)},
           {"origin", blocked.origin},
           {"findings", kinds},
           {"basis", basis_digest(blocked)},
           {"digest", to_hex(salted_digest(blocked.salt, blocked.content()))}});
}

draft place_draft(txn& tx, draft next, const std::optional<draft>& previous, const actor* author) {
    if (previous) {
        store::set_draft_state(tx.db, previous->id, draft_state::replaced);
        next.parent_id = previous->id;
    }
    next.id = 0;
    next.state = draft_state::pending;
    next.salt = new_salt();
    next.created_at = tx.now;
    next.opened_at.reset();
    next.id = store::add_draft(tx.db, next);
    if (previous) {
        store::link_replacement(tx.db, previous->id, next.id);
    }
    json details{{"draft", next.id},
                 {"parent", next.parent_id},
                 {"origin", next.origin},
                 {"answers", next.answers},
                 {"basis", basis_digest(next)},
                 {"digest", to_hex(salted_digest(next.salt, next.content()))}};
    if (!author && next.author_id) {
        details["author"] = next.author_id;
    }
    if (author && previous) {
        details["characters_changed"] = characters_changed(previous->text, next.text);
    }
    audit(tx, author ? audit_kind::draft_written : audit_kind::draft_prepared, next.conversation_id, details,
          author);
    return next;
}

void withdraw_draft(txn& tx, const draft& pending, const actor* by) {
    store::set_draft_state(tx.db, pending.id, draft_state::replaced);
    audit(tx, audit_kind::draft_withdrawn, pending.conversation_id, {{"draft", pending.id}}, by);
}

result<draft> write_draft(txn& tx, const actor& by, row_id conversation_id, const std::string& text,
                          json extras, const std::vector<std::string>& inserted) {
    const auto chat = require_conversation(tx, conversation_id);
    if (!chat) {
        return chat.error();
    }
    if (!extras.contains("file") && fold(text).find_first_not_of(" \n") == std::string::npos) {
        return problem{refusal::unacceptable, "The text is empty."};
    }
    if (const auto fits = check_fits_channel(tx.shop, *chat, text); !fits) {
        return fits.error();
    }
    const auto pending = store::pending_draft(tx.db, conversation_id);
    if (const auto allowed = pending ? may_discard(by, *pending) : result<void>(); !allowed) {
        return allowed.error();
    }
    const auto active = store::active_escalation(tx.db, conversation_id, tx.now);
    const auto open = store::open_questions(tx.db, conversation_id, questions_per_draft);
    // A model's wording keeps its label, even from a draft since replaced or rejected.
    if (std::ranges::any_of(store::recent_drafts(tx.db, conversation_id), [&](const draft& earlier) {
            return member(parse_json(earlier.extras), "ai") == true && overlap_of(earlier.text, text) >= 0.25;
        })) {
        extras["ai"] = true;
    }
    auto candidates = rate_sources(tx);
    auto offered = sources_from_text(pending ? pending->sources : "[]");
    for (const auto& ref : inserted) {
        if (auto found = tx.shop.knowledge->find(ref, tx.shop.audience_of(chat->channel, tx.now))) {
            offered.push_back(std::move(*found));
        }
    }
    for (auto& inherited : offered) {
        if (std::none_of(candidates.begin(), candidates.end(),
                         [&](const source& one) { return one.ref == inherited.ref; }) &&
            still_holds(tx, *chat, inherited)) {
            candidates.push_back(std::move(inherited));
        }
    }
    auto cited = sources_of_figures(tx.shop, text, candidates);
    for (auto& one : candidates) {
        if (std::ranges::count(cited, one.ref, &source::ref) == 0 && repeats_a_sample(tx, *chat, one, text)) {
            cited.push_back(std::move(one));
        }
    }
    const bool quotes_rate = std::any_of(cited.begin(), cited.end(),
                                         [](const source& one) { return one.type == source_type::rate; });
    return place_draft(
        tx,
        {.conversation_id = conversation_id,
         .origin = draft_origin::person,
         .text = text,
         .author_id = by.person.id,
         .answers = store::open_message_ids(tx.db, conversation_id),
         .answers_price = quotes_rate || (!inserted.empty() && states_price(tx.shop, text)) ||
                          (active && active->team == team::sales),
         .sources = sources_to_text(cited),
         .high_risk = std::any_of(open.begin(), open.end(), std::mem_fn(&question::grievance)) ||
                      is_grievance(tx.shop.classifier->classify(text).intent),
         .extras = extras.empty() ? "" : to_text(extras)},
        pending, &by);
}

result<draft> reject_draft(txn& tx, const actor& by, row_id draft_id, const std::string& reason) {
    auto rejected = require_draft(tx, draft_id);
    if (!rejected || rejected->state == draft_state::rejected) {
        return rejected;
    }
    if (rejected->state != draft_state::pending) {
        return no_longer_pending(*rejected);
    }
    if (const auto allowed = may_discard(by, *rejected); !allowed) {
        return allowed.error();
    }
    if (count_characters(reason) > max_reason_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("`reason` takes up to {} characters.", max_reason_characters)};
    }
    rejected->state = draft_state::rejected;
    rejected->rejection = reason;
    store::reject_draft(tx.db, draft_id, reason);
    audit(tx, audit_kind::draft_rejected, rejected->conversation_id,
          {{"draft", draft_id}, {"reason_digest", to_hex(salted_digest(rejected->salt, reason))}}, &by);
    if (!rejected->answers.empty()) {
        store::hand_to_team(tx.db, rejected->answers, team::front_desk);
        escalate(tx, rejected->conversation_id, team::front_desk, "draft_rejected");
    }
    redraft(tx, store::find_conversation(tx.db, rejected->conversation_id).value());
    return rejected;
}

std::vector<draft> lineage_of(store::connection& db, draft last) {
    constexpr std::size_t max_generations = 200;
    std::vector<draft> line{std::move(last)};
    while (line.back().parent_id && line.size() < max_generations) {
        line.push_back(store::find_draft(db, *line.back().parent_id).value());
    }
    return line;
}

std::optional<draft> prepared_ancestor(store::connection& db, const draft& last) {
    std::optional<draft> found = last;
    while (found && found->origin == draft_origin::person) {
        found = found->parent_id ? store::find_draft(db, *found->parent_id) : std::nullopt;
    }
    return found;
}

result<draft> require_draft(txn& tx, row_id id) {
    if (auto found = store::find_draft(tx.db, id)) {
        return std::move(*found);
    }
    return problem{refusal::not_found, fmt::format("There is no draft {}.", id)};
}

problem no_longer_pending(const draft& decided) {
    return {refusal::conflict, fmt::format("Draft {} has been {}. Read the conversation again.", decided.id,
                                           name_of(decided.state))};
}

result<void> check_sendable(txn& tx, const conversation& chat, const draft& proposed, send_stage stage) {
    if (auto fits = check_fits_channel(tx.shop, chat, proposed.text); !fits) {
        return fits;
    }
    if (auto cause = why_not_allowed(tx, chat, proposed, stage); !cause.empty()) {
        return problem{refusal::conflict, std::move(cause)};
    }
    if (auto cause = why_out_of_date(tx, chat, proposed); !cause.empty()) {
        return problem{refusal::conflict, std::move(cause)};
    }
    if (const auto banned = find_banned_words(tx.shop, proposed.text); !banned.empty()) {
        return problem{refusal::unacceptable, "The text holds wording that is on the blocklist. Edit it.",
                       to_text(to_json_list(banned))};
    }
    return {};
}

}  // namespace countersign
