#include "core/drafting/runs.hpp"

#include <fmt/core.h>

#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

json describe_run(store::connection& db, const draft& prepared) {
    auto questions = json::array();
    for (const auto id : prepared.answers) {
        questions.push_back(store::find_message(db, id).value().text);
    }
    // A holding phrase or a greeting answers nothing, but a message caused it.
    for (const auto& earlier :
         store::list_messages(db, prepared.conversation_id, INT64_MAX, prepared.answers.empty() ? 50 : 0)) {
        if (earlier.direction == direction::in && earlier.at <= prepared.created_at &&
            earlier.kind != message_kind::event) {
            questions = json::array({earlier.text});
        }
    }
    auto source_ids = json::array();
    for (const auto& cited : sources_from_text(prepared.sources)) {
        source_ids.push_back(cited.id);
    }
    auto last = prepared;
    while (last.replaced_by) {
        auto next = store::find_draft(db, *last.replaced_by).value();
        if (next.origin != draft_origin::person) {
            break;
        }
        last = std::move(next);
    }
    const bool edited = last.id != prepared.id;
    return {{"id", prepared.id},
            {"at", prepared.created_at},
            {"conversation", prepared.conversation_id},
            {"questions", questions},
            {"sources", source_ids},
            {"origin", prepared.origin},
            {"draft", prepared.text},
            {"model", text_or_null(prepared.run)},
            {"high_risk", prepared.high_risk},
            {"findings", parse_json(prepared.findings)},
            {"outcome", last.state},
            {"edit", edited ? json{{"text", last.text},
                                   {"characters_changed", characters_changed(prepared.text, last.text)}}
                            : json()},
            {"elapsed_ms", prepared.elapsed_ms}};
}

std::optional<std::string> style_watch::observe(const style_card& style, std::string_view text,
                                                bool had_banned_word) {
    constexpr std::size_t window = 20;
    banned_ += had_banned_word ? 1 : 0;
    sentences_ += std::max<std::size_t>(1, split_sentences(text).size());
    length_ += reading_length(text);
    if (++drafts_ < window) {
        return std::nullopt;
    }
    const auto average = length_ / sentences_;
    const auto banned_percent = banned_ * 100 / drafts_;
    *this = {};
    if (average >= style.shortest_sentence && average <= style.longest_sentence &&
        banned_percent <= style.banned_percent) {
        return std::nullopt;
    }
    return fmt::format(
        "The model's last {} drafts have drifted from the style card: sentences average {} letters (allowed: "
        "{} to {}), "
        "and {}% held a banned word (allowed: {}%).",
        window, average, style.shortest_sentence, style.longest_sentence, banned_percent,
        style.banned_percent);
}

}  // namespace countersign
