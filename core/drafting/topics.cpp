#include "core/drafting/topics.hpp"

#include <re2/re2.h>

#include "core/base/json.hpp"
#include "core/store/conversations.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::int64_t max_follow_ups = 2;

const topic* topic_named(const style_card& style, const std::string& name) {
    const auto found = std::find_if(style.topics.begin(), style.topics.end(),
                                    [&](const topic& one) { return one.name == name; });
    return found == style.topics.end() ? nullptr : &*found;
}

json slots_of(const conversation& chat) {
    return chat.slots.empty() ? json::object() : parse_json(chat.slots);
}

const slot* first_empty_slot(const topic& current, const json& filled) {
    const auto found = std::find_if(current.slots.begin(), current.slots.end(),
                                    [&](const slot& one) { return !filled.contains(one.name); });
    return found == current.slots.end() ? nullptr : &*found;
}

std::optional<topic_step> advance_topic(const style_card& style, conversation& chat, std::string_view text) {
    if (style.topics.empty()) {
        return std::nullopt;
    }
    const folded_text folded(text);
    const auto tokens = tokenize(folded.text());
    const auto* current = topic_named(style, chat.topic);
    for (const auto& candidate : style.topics) {
        if (!current && candidate.keywords.occurs_in(tokens)) {
            current = &candidate;
            chat.topic = candidate.name;
        }
    }
    if (!current) {
        return std::nullopt;
    }
    auto filled = slots_of(chat);
    for (const auto& wanted : current->slots) {
        if (re2::StringPiece match;
            wanted.pattern->Match(folded.text(), 0, folded.text().size(), RE2::UNANCHORED, &match, 1)) {
            const auto at = static_cast<std::size_t>(match.data() - folded.text().data());
            const auto [begin, end] = folded.original_span(at, at + match.size());
            filled[wanted.name] = first_characters(text.substr(begin, end - begin), 100);
        }
    }
    chat.slots = to_text(filled);
    const auto* missing = first_empty_slot(*current, filled);
    if (!missing || chat.follow_ups >= max_follow_ups) {
        return topic_step{};
    }
    const auto& questions = missing->questions;
    const auto asked = questions.find(questions.contains(chat.language) ? chat.language : style.language);
    return topic_step{(asked == questions.end() ? questions.begin() : asked)->second};
}

}  // namespace

std::optional<topic_step> follow_topic(const style_card& style, conversation& chat, intent found,
                                       std::string_view text, search_outcome& searched) {
    const bool may_follow_up = found == intent::other && (searched.best != prospect::approved ||
                                                          (searched.loose && chat.topic.empty()));
    auto step = may_follow_up ? advance_topic(style, chat, text) : std::nullopt;
    if (step) {
        searched = step->question.empty()
                       ? search_outcome()
                       : search_outcome{prospect::retrieved, {follow_up_ref, step->question}};
    }
    return step;
}

bool is_awaited_detail(const style_card& style, const conversation& chat, std::string_view text) {
    const auto* current = topic_named(style, chat.topic);
    const auto* missing = current ? first_empty_slot(*current, slots_of(chat)) : nullptr;
    return missing && chat.follow_ups > 0 && RE2::FullMatch(trim(fold(text)), *missing->pattern);
}

void forget_topic(conversation& chat) {
    chat.topic.clear();
    chat.slots.clear();
    chat.follow_ups = 0;
}

void count_follow_up(txn& tx, const conversation& chat) {
    auto counted = chat;
    ++counted.follow_ups;
    store::update_conversation(tx.db, chat, counted);
}

void end_topic(txn& tx, row_id conversation_id) {
    const auto chat = store::find_conversation(tx.db, conversation_id).value();
    auto ended = chat;
    forget_topic(ended);
    store::update_conversation(tx.db, chat, ended);
}

}  // namespace countersign
