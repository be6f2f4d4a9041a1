#include "core/drafting/compose.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "core/drafting/topics.hpp"
#include "core/guard/checks.hpp"
#include "core/rates/rates.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

struct answer_part {
    draft_origin origin;
    std::string text;
    std::vector<source> sources;
};

std::optional<answer_part> part_for(txn& tx, const conversation& chat, const question& asked) {
    const auto& [ref, text] = asked.answer;
    if (ref == follow_up_ref) {
        return answer_part{draft_origin::follow_up, text};
    }
    if (ref == rates_ref) {
        auto rates = rate_sources(tx);
        std::string lines;
        for (const auto& shown : rates) {
            lines.append(lines.empty() ? "" : "\n").append(shown.text);
        }
        auto filled =
            boost::replace_all_copy(tx.shop.style->wording(phrase::rate, asked.language), "{rates}", lines);
        // With one rate stale, the others might answer a question that was about it.
        return rates.empty() || rates.size() < store::current_rates(tx.db).size()
                   ? std::nullopt
                   : std::optional(answer_part{draft_origin::rate, std::move(filled), std::move(rates)});
    }
    const auto found =
        ref.empty() ? std::nullopt : tx.shop.knowledge->find(ref, tx.shop.audience_of(chat.channel, tx.now));
    if (!found) {
        return std::nullopt;
    }
    return found->type == source_type::faq ? answer_part{draft_origin::faq, found->text, {*found}}
                                           : answer_part{draft_origin::passage, text, {*found}};
}

}  // namespace

std::optional<draft> compose_answer(txn& tx, const conversation& chat, const std::vector<question>& open) {
    const auto* rules = tx.shop.rules_of(chat.channel);
    std::map<std::pair<std::string, std::string>, std::optional<answer_part>> parts;
    std::optional<bool> for_price;
    for (const auto& asked : open) {
        const auto [part, is_new] = parts.try_emplace({asked.answer.ref, asked.answer.text});
        if (is_new) {
            part->second = part_for(tx, chat, asked);
        }
        for_price = part->second ? asked.team == team::sales : for_price;
    }
    if (!rules || !for_price) {
        return std::nullopt;
    }

    draft composed{.origin = draft_origin::faq, .answers_price = *for_price};
    std::vector<source> sources;
    for (const auto& asked : open) {
        const auto& part = parts.at({asked.answer.ref, asked.answer.text});
        if (!part || (asked.team == team::sales) != *for_price) {
            continue;
        }
        if (composed.text.find(part->text) == std::string::npos) {
            auto longer = composed.text.empty() ? part->text : composed.text + "\n\n" + part->text;
            if (!composed.text.empty() && !why_too_long(*rules, longer).empty()) {
                continue;
            }
            composed.text = std::move(longer);
            composed.origin = std::max(composed.origin, part->origin);
            composed.high_risk = composed.high_risk ||
                                 (part->origin == draft_origin::passage && is_high_risk(tx.shop, part->text));
            sources.insert(sources.end(), part->sources.begin(), part->sources.end());
        }
        composed.answers.push_back(asked.message_id);
    }
    composed.sources = sources_to_text(sources);
    return composed;
}

bool has_lost_its_source(txn& tx, const conversation& chat, const question& asked) {
    return !asked.answer.ref.empty() && asked.answer.ref != rates_ref && !part_for(tx, chat, asked);
}

bool still_holds(txn& tx, const conversation& chat, const source& cited) {
    if (cited.type == source_type::rate) {
        const auto fresh = rate_sources(tx);
        return std::any_of(fresh.begin(), fresh.end(),
                           [&](const source& one) { return one.ref == cited.ref; });
    }
    const auto current = tx.shop.knowledge->find(cited.ref, tx.shop.audience_of(chat.channel, tx.now));
    return current && current->text == cited.text && current->type == cited.type;
}

std::string why_out_of_date(txn& tx, const conversation& chat, const draft& proposed) {
    for (const auto& cited : sources_from_text(proposed.sources)) {
        if (!still_holds(tx, chat, cited)) {
            return fmt::format("The {} `{}` has changed or expired since this was drafted.",
                               cited.type == source_type::rate ? "rate" : "knowledge entry", cited.id);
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

std::string with_notices(const shop& business, const audience& reader, std::string text) {
    const auto folded = fold(text);
    const auto tokens = tokenize(folded);
    for (const auto& notice : business.knowledge->notices(reader)) {
        if (notice.triggers().occurs_in(tokens) && text.find(notice.text) == std::string::npos) {
            text.append("\n").append(notice.text);
        }
    }
    return text;
}

}  // namespace countersign
