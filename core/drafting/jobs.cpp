#include "core/drafting/jobs.hpp"

#include "core/conversation/escalation.hpp"
#include "core/drafting/compose.hpp"
#include "core/drafting/drafts.hpp"
#include "core/guard/checks.hpp"
#include "core/rates/rates.hpp"
#include "core/store/conversations.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::int64_t history_messages = 60;

bool model_may_answer(const auto& asked) {
    return asked.intent == intent::other && asked.team != team::sales;
}

draft draft_of(const conversation& chat, const generation& made) {
    return {.conversation_id = chat.id,
            .origin = draft_origin::model,
            .text = made.text,
            .answers = made.answers,
            .sources = sources_to_text(made.sources),
            .high_risk = made.high_risk,
            .run = made.run,
            .elapsed_ms = made.elapsed_ms,
            .extras = to_text({{"ai", true}})};
}

// Whether nothing that the model's text depends on has changed while it was being written.
bool still_applies(txn& tx, const conversation& chat, const generation& made,
                   const std::optional<draft>& pending) {
    std::vector<row_id> waiting;
    for (const auto& asked : store::open_questions(tx.db, chat.id, questions_per_draft)) {
        if (model_may_answer(asked)) {
            waiting.push_back(asked.message_id);
        }
    }
    return waiting == made.answers && !is_with_sales(tx, chat.id) &&
           (!pending || pending->origin != draft_origin::person) &&
           why_out_of_date(tx, chat, draft_of(chat, made)).empty();
}

// Small models often continue the prompt, or talk about the customer instead of to them.
void check_is_reply(const drafting_context& context, generation& made) {
    const auto words = fold_to_words(made.text);
    if (const auto found = prompt_scaffolding_in(made.text);
        !found.empty() || words == " " || words == fold_to_words(context.question_text())) {
        made.findings.push_back({finding_kind::not_a_reply, found.empty() ? made.text : found});
    }
}

std::string reason_for(const job_result& outcome) {
    const bool blocked = std::any_of(outcome.searched.begin(), outcome.searched.end(),
                                     [](const auto& one) { return one.second.blocked.has_value(); });
    if (outcome.generated && has_finding(outcome.generated->findings, finding_kind::stock_claim)) {
        return "stock";
    }
    return blocked || (outcome.generated && !outcome.generated->findings.empty()) ? "blocked_draft"
                                                                                  : "unknown";
}

// Gives each searched message its suggestion, or else to a person. True if any went to the front desk.
bool settle_searches(txn& tx, const conversation& chat, const job_result& outcome) {
    const auto owner = is_with_sales(tx, chat.id) ? team::sales : team::front_desk;
    // After a block or a refusal, a passage would only be a second guess.
    const bool model_objected = outcome.generated && outcome.generated->objected();
    bool handed_over = false;
    for (const auto& asked : store::open_questions(tx.db, chat.id, questions_per_draft)) {
        if (!asked.unassigned() && !has_lost_its_source(tx, chat, asked)) {
            continue;
        }
        const auto searched = outcome.searched.contains(asked.message_id)
                                  ? outcome.searched.at(asked.message_id)
                                  : search_outcome();
        auto renewed = asked;
        renewed.answer = searched.answer;
        if ((searched.best == prospect::approved ||
             (searched.best == prospect::retrieved && owner != team::sales && !model_objected)) &&
            !has_lost_its_source(tx, chat, renewed)) {
            store::set_answer(tx.db, asked.message_id, searched.answer);
            continue;
        }
        if (auto blocked = searched.blocked; blocked && !model_objected) {
            blocked->content.conversation_id = chat.id;
            blocked->content.answers = {asked.message_id};
            record_blocked(tx, blocked->content, blocked->findings);
        }
        store::hand_to_team(tx.db, {asked.message_id}, owner);
        escalate(tx, chat.id, owner, reason_for(outcome));
        handed_over = true;
    }
    return handed_over && owner == team::front_desk;
}

}  // namespace

bool model_may_read(txn& tx, const message& earlier) {
    if (earlier.team == team::sales || earlier.kind != message_kind::words ||
        earlier.fate == message_fate::erased) {
        return false;
    }
    if (earlier.direction == direction::in) {
        return !is_price(earlier.intent) && earlier.intent != intent::foreign;
    }
    const auto state = store::outbox_of_message(tx.db, earlier.id).value().state;
    return state != send_state::recalled && state != send_state::failed &&
           !tx.shop.classifier->is_foreign(earlier.text);
}

drafting_context read_context(txn& tx, const conversation& chat) {
    drafting_context context{chat};
    context.awaits_staff = store::awaits_team(tx.db, chat.id);
    for (const auto& asked : store::open_questions(tx.db, chat.id, questions_per_draft)) {
        if (model_may_answer(asked)) {
            context.questions.push_back(store::find_message(tx.db, asked.message_id).value());
        }
    }
    instant previous;
    for (auto& earlier : store::list_messages(tx.db, chat.id, INT64_MAX, history_messages)) {
        if (earlier.at - std::exchange(previous, earlier.at) > tx.shop.reset_after) {
            context.history.clear();
        }
        if (!(earlier.open && model_may_answer(earlier)) && !is_small_talk(earlier.intent) &&
            model_may_read(tx, earlier)) {
            context.history.push_back(std::move(earlier));
        }
    }
    return context;
}

job_input read_job(txn& tx, const store::draft_job& job) {
    const auto chat = store::find_conversation(tx.db, job.conversation_id).value();
    const auto pending = store::pending_draft(tx.db, chat.id);
    job_input input{
        .context = read_context(tx, chat),
        .model_allowed = !is_with_sales(tx, chat.id) && (!pending || pending->origin != draft_origin::person),
        .afresh = job.afresh};
    for (const auto& asked : store::open_questions(tx.db, chat.id, questions_per_draft)) {
        if (asked.unassigned() || has_lost_its_source(tx, chat, asked) ||
            (job.afresh && model_may_answer(asked))) {
            input.to_search.push_back(store::find_message(tx.db, asked.message_id).value());
        }
    }
    return input;
}

void check_generation(const shop& business, const audience& reader, const drafting_context& context,
                      generation& made) {
    auto readable = made.sources;
    readable.push_back(instructions_source());
    for (const auto& wording : business.knowledge->approved_wording(reader)) {
        readable.push_back({.type = source_type::faq, .text = wording});
    }
    made.findings = check_generated(business, made.text, readable, context.question_text());
    check_is_reply(context, made);
    if (!made.findings.empty()) {
        return;
    }
    // The whole text passed, so whole sentences can go from its end.
    std::size_t kept = 0;
    for (const auto sentence : split_sentences(made.text)) {
        const auto end = static_cast<std::size_t>(sentence.data() - made.text.data()) + sentence.size();
        kept = reading_length(std::string_view(made.text).substr(0, end)) <= max_reading_length ? end : kept;
    }
    if (kept == 0) {
        made.findings.push_back({finding_kind::too_long, first_characters(made.text, 40)});
        return;
    }
    made.text.resize(kept);
    made.high_risk =
        is_high_risk(business, made.text) ||
        std::any_of(context.history.begin(), context.history.end(), std::mem_fn(&message::grievance));
    made.text = with_notices(business, reader, std::move(made.text));
}

std::optional<row_id> finish_job(txn& tx, const store::draft_job& job, const job_result& outcome) {
    if (!store::finish_draft_job(tx.db, job.id)) {
        return std::nullopt;
    }
    const auto chat = store::find_conversation(tx.db, job.conversation_id).value();
    auto pending = store::pending_draft(tx.db, chat.id);
    const auto& made = outcome.generated;
    if (made && made->usable() && still_applies(tx, chat, *made, pending)) {
        place_draft(tx, draft_of(chat, *made), pending);
        return std::nullopt;
    }
    if (made && !made->findings.empty()) {
        record_blocked(tx, draft_of(chat, *made), made->findings);
    }
    const bool to_front_desk = settle_searches(tx, chat, outcome);

    if (pending && pending->origin == draft_origin::model && !why_out_of_date(tx, chat, *pending).empty()) {
        withdraw_draft(tx, *pending);
    }
    redraft(
        tx, chat,
        to_front_desk || (pending && pending->origin == draft_origin::holding && !is_with_sales(tx, chat.id))
            ? std::optional(draft_origin::holding)
            : std::nullopt);
    pending = store::pending_draft(tx.db, chat.id);
    if (!pending || !made || pending->origin == draft_origin::person) {
        return std::nullopt;
    }
    store::mark_run(tx.db, pending->id, made->findings.empty() ? made->run : "blocked", made->elapsed_ms);
    return pending->id;
}

void offer_late_answer(txn& tx, row_id fallback_id, const generation& made) {
    const auto fallback = store::find_draft(tx.db, fallback_id).value();
    const auto chat = store::find_conversation(tx.db, fallback.conversation_id).value();
    if (!chat.replyable()) {
        return;  // erased meanwhile
    }
    if (!made.findings.empty()) {
        record_blocked(tx, draft_of(chat, made), made.findings);
    }
    if (made.objected() && fallback.state == draft_state::pending && !fallback.answers.empty()) {
        escalate(tx, chat.id, team::front_desk, made.findings.empty() ? "unknown" : "blocked_draft");
        store::assign_team(tx.db, fallback.answers, team::front_desk);
    } else if (made.usable() && fallback.state == draft_state::pending && !fallback.opened_at &&
               still_applies(tx, chat, made, fallback)) {
        place_draft(tx, draft_of(chat, made), fallback);
    }
}

std::vector<row_id> conversations_with_stale_drafts(txn& tx) {
    constexpr std::size_t max_remembered = 1000;
    std::vector<row_id> found;
    // Most drafts cite the same few sources.
    std::unordered_map<std::string, bool> stale;
    store::each_prepared_citation(tx.db, [&](const store::citation& one) {
        if (stale.size() == max_remembered) {
            stale.clear();
        }
        const auto [verdict, is_new] = stale.try_emplace(one.channel + one.sources);
        if (is_new) {
            verdict->second =
                !why_out_of_date(tx, {.channel = one.channel}, {.sources = one.sources}).empty();
        }
        if (verdict->second) {
            found.push_back(one.conversation_id);
        }
    });
    return found;
}

void redo_if_stale(txn& tx, row_id conversation_id) {
    const auto chat = store::find_conversation(tx.db, conversation_id).value();
    if (const auto pending = store::pending_draft(tx.db, conversation_id);
        pending && pending->origin != draft_origin::person && !why_out_of_date(tx, chat, *pending).empty()) {
        redraft(tx, chat);
    }
}

}  // namespace countersign
