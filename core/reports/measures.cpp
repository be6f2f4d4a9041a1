#include "core/reports/measures.hpp"

#include <fmt/core.h>

#include "core/alerts/alerts.hpp"
#include "core/audit/log.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

std::optional<draft> draft_offered_for(store::connection& db, const draft& approved) {
    if (auto ancestor = prepared_ancestor(db, approved)) {
        return ancestor;
    }
    const auto rejected = store::last_rejected_draft(db, approved.conversation_id);
    const bool same_question =
        rejected &&
        std::find_first_of(approved.answers.begin(), approved.answers.end(), rejected->answers.begin(),
                           rejected->answers.end()) != approved.answers.end();
    return same_question ? prepared_ancestor(db, *rejected) : std::nullopt;
}

void measure_reply(txn& tx, const conversation& chat, const draft& approved, const approval& given,
                   row_id message_id) {
    store::reply_row row{.measures = {.at = tx.now,
                                      .user_id = given.user_id,
                                      .for_sales = given.for_sales,
                                      .channel = chat.channel},
                         .message_id = message_id,
                         .is_template = parse_json(approved.extras).contains("template")};
    // A holding phrase is no attempt at an answer, whether it is sent or replaced.
    if (const auto offered = draft_offered_for(tx.db, approved);
        offered && offered->origin != draft_origin::holding) {
        const auto before = trim(offered->text);
        const auto after = trim(approved.text);
        row.measures.length =
            static_cast<std::int64_t>(std::max(count_characters(before), count_characters(after)));
        row.measures.changed = static_cast<std::int64_t>(characters_changed(before, after));
        const auto sources = sources_from_text(offered->sources);
        row.source = sources.empty() || offered->origin == draft_origin::rate ? "" : sources.front().ref;
    }
    std::optional<instant> asked_at;
    for (const auto id : approved.answers) {
        if (const auto asked = store::find_message(tx.db, id).value(); asked.open) {
            asked_at = std::min(asked.at, asked_at.value_or(tx.now));
        }
    }
    if (asked_at) {
        row.measures.waited = std::chrono::floor<std::chrono::seconds>(tx.now - *asked_at).count();
        row.measures.waited_open = tx.shop.calendar.open_between(*asked_at, tx.now).count();
    }
    store::add_reply(tx.db, row);
}

result<void> flag_wrong_promise(txn& tx, const actor& by, row_id message_id, promise_cause cause,
                                const std::string& note) {
    constexpr std::size_t max_note_characters = 1000;
    const auto sent = store::outbox_of_message(tx.db, message_id);
    if (!sent || sent->state < send_state::unknown || sent->state == send_state::failed) {
        return problem{refusal::not_found, "This is not a message that was approved and sent."};
    }
    if (count_characters(note) > max_note_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("`note` takes up to {} characters.", max_note_characters)};
    }
    if (!store::find_wrong_promise(tx.db, message_id)) {
        raise_alert(tx, alert_group::admin, alert_kind::wrong_promise,
                    fmt::format("{} flagged a sent message as a wrong promise. Cause: {}.",
                                make_inert(by.person.name, 64), name_of(cause)),
                    sent->conversation_id);
    }
    const bool is_erased = store::find_message(tx.db, message_id).value().fate == message_fate::erased;
    store::save_wrong_promise(tx.db, {message_id, cause, is_erased ? "" : note, by.person.id, tx.now});
    audit(tx, audit_kind::promise_flagged, sent->conversation_id, {{"message", message_id}, {"cause", cause}},
          &by);
    return {};
}

result<void> unflag_wrong_promise(txn& tx, const actor& by, row_id message_id) {
    if (!store::drop_wrong_promise(tx.db, message_id)) {
        return problem{refusal::not_found, "This message is not flagged."};
    }
    audit(tx, audit_kind::promise_flagged, store::find_message(tx.db, message_id).value().conversation_id,
          {{"message", message_id}, {"cause", nullptr}}, &by);
    return {};
}

std::vector<std::string> automatic_tags(const shop& business, const classification& found,
                                        std::string_view text) {
    const auto folded = fold(text);
    const auto tokens = tokenize(folded);
    std::vector<std::string> tags;
    for (const auto& [tag, applies] :
         {std::pair("price", is_price(found.intent)),
          {"complaint", found.grievance || is_grievance(found.intent)},
          {"delivery", business.lexicon->words(word_list::delivery_words).occurs_in(tokens)}}) {
        if (applies) {
            tags.emplace_back(tag);
        }
    }
    for (const auto& [tag, keywords] : business.style->tags) {
        if (keywords.occurs_in(tokens)) {
            tags.push_back(tag);
        }
    }
    return tags;
}

}  // namespace countersign
