#include "core/drafting/compose.hpp"

#include <fmt/core.h>

#include "core/base/json.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

std::optional<draft> compose_answer(txn& tx, const conversation& chat, const std::vector<question>& open) {
    const auto* rules = tx.shop.rules_of(chat.channel);
    if (!rules) {
        return std::nullopt;
    }
    draft composed{.origin = draft_origin::faq};
    auto sources = json::array();
    for (const auto& asked : open) {
        if (asked.faq_id.empty()) {
            continue;
        }
        const bool included = std::any_of(sources.begin(), sources.end(),
                                          [&](const json& source) { return source["id"] == asked.faq_id; });
        if (!included) {
            const auto answer = tx.shop.knowledge->faq_answer(asked.faq_id, asked.language,
                                                              tx.shop.audience_of(chat.channel, tx.now));
            if (!answer) {
                continue;
            }
            auto longer = composed.text.empty() ? *answer : composed.text + "\n\n" + *answer;
            if (!composed.text.empty() && !why_too_long(*rules, longer).empty()) {
                continue;
            }
            composed.text = std::move(longer);
            sources.push_back(
                {{"type", "faq"}, {"id", asked.faq_id}, {"language", asked.language}, {"text", *answer}});
        }
        composed.answers.push_back(asked.message_id);
    }
    if (composed.answers.empty()) {
        return std::nullopt;
    }
    composed.sources = to_text(sources);
    return composed;
}

std::string why_out_of_date(txn& tx, const conversation& chat, const draft& proposed) {
    for (const auto& source : parse_json(proposed.sources)) {
        const auto id = text_member(source, "id");
        const auto current = tx.shop.knowledge->faq_answer(id, text_member(source, "language"),
                                                           tx.shop.audience_of(chat.channel, tx.now));
        if (current != text_member(source, "text")) {
            return fmt::format("The FAQ entry `{}` has changed or expired since this was drafted.", id);
        }
    }
    return {};
}

std::string why_too_long(const channel_rules& rules, std::string_view text) {
    if (text.size() > rules.max_bytes) {
        return fmt::format("The text is {} bytes long, and this channel takes {}. Shorten it.", text.size(),
                           rules.max_bytes);
    }
    if (const auto length = count_characters(text); length > rules.max_characters) {
        return fmt::format("The text is {} characters long, and this channel takes {}. Shorten it.", length,
                           rules.max_characters);
    }
    return {};
}

}  // namespace countersign
