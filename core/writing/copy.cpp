#include "core/writing/copy.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "core/drafting/compose.hpp"
#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::int64_t max_variants = 20;
constexpr std::size_t max_brief_characters = 2000;
constexpr double most_overlap = 0.8;

std::string_view describe(copy_kind kind) {
    switch (kind) {
        case copy_kind::post: return "a WeChat Moments or WhatsApp status post of two or three sentences";
        case copy_kind::announcement:
            return "an announcement to the shop's customer group, in one short paragraph";
        case copy_kind::teaser: return "a teaser for an event, in one or two sentences";
        case copy_kind::outline:
            return "an article's outline: a title, then its sections, each on a line that begins with a dash";
        case copy_kind::script: break;
    }
    return "a short script for a live stream's host: the opening, the main part and the close";
}

constexpr std::array angles{"plain and factual",        "warm and personal", "beginning with a question",
                            "about the craft",          "about an occasion", "as short as it can be",
                            "about how it feels",       "as a small story",  "for a first-time customer",
                            "for a regular customer",   "light and playful", "calm and elegant",
                            "about giving it as a gift"};

// In letters, since a digit in it would be a figure.
std::string placeholder(std::size_t number) {
    std::string letters;
    for (++number; number > 0; number = (number - 1) / 26) {
        letters.insert(0, 1, static_cast<char>('A' + (number - 1) % 26));
    }
    return "{PRICE_" + letters + "}";
}

// The words, such as "off" or "per", that stand within a few of any use of this placeholder.
std::set<std::string> modifiers_of(const lexicon& words, const std::string& text, const std::string& name) {
    constexpr std::size_t reach = 3;
    std::set<std::string> found;
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        const auto left = fold(text.substr(0, at));
        const auto right = fold(text.substr(at + name.size()));
        const auto before = tokenize(left);
        const auto after = tokenize(right);
        for (const auto near : {std::span(before).last(std::min(before.size(), reach)),
                                std::span(after).first(std::min(after.size(), reach))}) {
            words.words(word_list::amount_modifiers).for_each_in(near, [&](std::size_t first, auto) {
                found.emplace(near[first].text);
            });
        }
    }
    return found;
}

bool holds_words(const std::string& text, const std::string& words) {
    return fold_to_words(text).find(trim(fold_to_words(words))) != std::string::npos;
}

}  // namespace

result<void> check_copy_request(const shop& business, const copy_request& wanted) {
    if (wanted.count < 1 || wanted.count > max_variants || trim(wanted.brief).empty() ||
        count_characters(wanted.brief) > max_brief_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("Ask for 1 to {} variants, from a brief of up to {} characters.",
                                   max_variants, max_brief_characters)};
    }
    if (business.classifier->is_foreign(wanted.brief)) {
        return problem{refusal::unacceptable,
                       "The brief is in a language whose prices the checks cannot read."};
    }
    return require_chat_model(business);
}

result<void> require_chat_model(const shop& business) {
    if (!business.has_chat_model) {
        return problem{refusal::conflict,
                       "This needs a chat model. Set `model.url` and `model.chat` in config/settings.yaml, "
                       "and restart."};
    }
    return {};
}

copywriter::copywriter(const shop& business, copy_request wanted, instant now)
    : business_(business), wanted_(std::move(wanted)), reader_(business.audience_of(wanted_.channel, now)) {
    masked_brief_ = replace_amounts(
        *business.lexicon, wanted_.brief, masking::prices_and_bare_numbers, [&](std::string_view amount) {
            return amounts_.emplace(placeholder(amounts_.size()), amount).first->first;
        });
    for (auto& [found, score] : business.knowledge->search(
             {wanted_.brief, business.classifier->classify(wanted_.brief).language, reader_})) {
        if (score >= least_useful_score) {
            sources_.push_back(std::move(found));
        }
    }
}

prompt copywriter::prompt_for(std::int64_t attempt) const {
    return copy_prompt(
        business_, reader_, sources_, masked_brief_,
        fmt::format("{}. Make it {}", describe(wanted_.kind), angles.at(attempt % angles.size())));
}

std::vector<finding> copywriter::check(const std::string& answer, const std::string& filled) const {
    static const RE2 leftover(R"(((?i)\{[^}]*\}?|PRICE_\w*))");
    auto wordless = answer;
    for (const auto& [name, amount] : amounts_) {
        boost::replace_all(wordless, name, "…");
    }
    auto known = sources_;
    known.push_back({.type = source_type::fact, .text = masked_brief_});
    known.push_back(instructions_source());
    auto findings = check_generated(business_, wordless, known, masked_brief_);
    // A person's brief may speak of an offer or a weight, and a price that it gives may be called one.
    std::erase_if(findings, [&](const finding& one) {
        const bool names_price =
            one.kind == finding_kind::offer && wordless != answer &&
            business_.lexicon->words(word_list::price_talk).occurs_in(tokenize(fold(one.text))) &&
            !business_.lexicon->words(word_list::offer_claims).occurs_in(tokenize(fold(one.text)));
        return names_price || ((one.kind == finding_kind::offer || one.kind == finding_kind::weight) &&
                               holds_words(wanted_.brief, one.text));
    });
    if (std::string found; RE2::PartialMatch(wordless, leftover, &found)) {
        findings.push_back({finding_kind::hidden_amount, found});
    }
    for (const auto& [name, amount] : amounts_) {
        if (!std::ranges::includes(modifiers_of(*business_.lexicon, masked_brief_, name),
                                   modifiers_of(*business_.lexicon, answer, name))) {
            findings.push_back({finding_kind::price, amount});
        }
    }
    if (const auto scaffolding = prompt_scaffolding_in(answer); !scaffolding.empty()) {
        findings.push_back({finding_kind::not_a_reply, scaffolding});
    }
    if (!findings.empty()) {
        return findings;
    }
    // Words beside a placeholder can change what it comes to, as "lakh" or "off" would.
    known.push_back({.type = source_type::fact, .text = wanted_.brief});
    const source brief = known.back();
    findings = find_banned_words(business_, filled);
    for (const auto& [found, giver] : trace_figures(business_, filled, known)) {
        const auto stated = filled.substr(found.begin, found.end - found.begin);
        if (!giver ||
            (found.states_price() && !find_unsourced_figures(business_, stated, {&brief, 1}).empty() &&
             !holds_words(brief.text, stated))) {
            findings.push_back(
                {found.states_price() ? finding_kind::price : finding_kind::unsupported_figure, stated});
        }
    }
    return findings;
}

copywriter::variant copywriter::take(const std::string& answer) {
    auto filled = answer;
    for (const auto& [name, amount] : amounts_) {
        boost::replace_all(filled, name, amount);
    }
    if (auto findings = check(answer, filled); !findings.empty()) {
        return {"", std::move(findings)};
    }
    if (std::any_of(accepted_.begin(), accepted_.end(),
                    [&](const std::string& earlier) { return overlap_of(earlier, filled) > most_overlap; })) {
        return {};
    }
    return {with_notices(business_, reader_, accepted_.emplace_back(std::move(filled)))};
}

}  // namespace countersign
