#include "core/writing/copy.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/drafting/compose.hpp"
#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/text/unicode.hpp"
#include "core/writing/wording.hpp"

namespace countersign {
namespace {

constexpr std::int64_t max_variants = 20;
constexpr std::size_t max_brief_characters = 2000;
constexpr double most_overlap = 0.8;
constexpr std::string_view placeholder = "{PRICE}";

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

// An outline's numbers are no figures.
std::string with_plain_list_marks(std::string text) {
    static const RE2 mark(R"((?m)^( *)(?:#+ +|\d{1,2}[.)] +|\d{1,2}、))");
    RE2::GlobalReplace(&text, mark, R"(\1- )");
    return text;
}

bool ends_with_full_stop(std::string_view text) {
    static const RE2 stop("[.!?。！？।]$");
    return RE2::PartialMatch(text, stop);
}

bool holds_words(const std::string& text, const std::string& words) {
    return fold_to_words(text).find(trim(fold_to_words(words))) != std::string::npos;
}

}  // namespace

result<void> check_copy_request(const shop& business, const copy_request& wanted) {
    if (wanted.count < 1 || wanted.count > max_variants || trim(wanted.brief).empty() ||
        std::max(count_characters(wanted.brief), count_characters(wanted.notes)) > max_brief_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("Ask for 1 to {} variants, from a brief of up to {} characters.",
                                   max_variants, max_brief_characters)};
    }
    if (business.classifier->is_foreign(wanted.brief) || business.classifier->is_foreign(wanted.notes)) {
        return problem{refusal::unacceptable,
                       "The brief seems to be in a language whose prices the checks cannot read. If it is "
                       "only a list of names, add a sentence."};
    }
    if (const auto divided = divide_brief(*business.lexicon, wanted.brief); !divided) {
        return divided.error();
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
    const auto& words = *business.lexicon;
    constexpr auto extent = masking::prices_and_bare_numbers;
    brief_ = divide_brief(words, wanted_.brief).value();
    masked_offer_ = replace_amounts(words, brief_.offer, extent, placeholder);
    masked_notes_ = mask_amounts(
        words, trim(fmt::format("{}\n{}", fmt::join(brief_.asides, "\n"), wanted_.notes)), extent);
    for (auto& [found, score] : business.knowledge->search(
             {wanted_.brief, business.classifier->classify(wanted_.brief).language, reader_})) {
        if (score >= least_useful_score) {
            sources_.push_back(std::move(found));
        }
    }
}

prompt copywriter::prompt_for(std::int64_t attempt) const {
    return copy_prompt(
        business_, reader_, sources_, masked_offer_, masked_notes_,
        fmt::format("{}. Make it {}", describe(wanted_.kind), angles.at(attempt % angles.size())));
}

std::vector<finding> copywriter::check(const std::string& own_words) const {
    static const RE2 leftover(R"(((?i)\{[^}]*\}?|PRICE_\w*|\[\s*(?:price|amount|hidden)[^\]]*\]))");
    auto known = sources_;
    known.push_back({.type = source_type::fact, .text = masked_offer_});
    known.push_back({.type = source_type::note, .text = masked_notes_});
    known.push_back(instructions_source());
    auto findings = check_generated(business_, own_words, known, masked_offer_);
    // A person's brief may speak of an offer or a weight.
    std::erase_if(findings, [&](const finding& one) {
        return (one.kind == finding_kind::offer || one.kind == finding_kind::weight) &&
               holds_words(masked_offer_, one.text);
    });
    if (std::string found; RE2::PartialMatch(own_words, leftover, &found)) {
        findings.push_back({finding_kind::hidden_amount, found});
    }
    if (const auto scaffolding = prompt_scaffolding_in(own_words); !scaffolding.empty()) {
        findings.push_back({finding_kind::not_a_reply, scaffolding});
    }
    return findings;
}

// Any word near an amount can change it, and a condition can stand anywhere in the brief. So where the model
// places an amount, the whole offer takes the place of its sentence.
copywriter::variant copywriter::take(const std::string& answer) {
    const auto listed = with_plain_list_marks(answer);
    const bool quotes_offer = masked_offer_ != brief_.offer && listed.find(placeholder) != std::string::npos;
    bool is_quoted = false;
    std::string filled;
    std::string own_words;
    const auto* copied = listed.data();
    for (const auto sentence : split_sentences(listed)) {
        const std::string_view gap(std::exchange(copied, sentence.end()), sentence.begin());
        const bool places_amount = quotes_offer && sentence.find(placeholder) != std::string_view::npos;
        const bool repeats_offer = quotes_offer && holds_words(masked_offer_, std::string(sentence));
        if (places_amount ? std::exchange(is_quoted, true) : repeats_offer) {
            continue;
        }
        filled += filled.ends_with('\n') && gap == " " ? "" : gap;
        if (places_amount) {
            filled += brief_.offer + (ends_with_full_stop(brief_.offer) ? "" : "\n");
        } else {
            filled += sentence;
            own_words.append(sentence) += '\n';
        }
    }
    filled = trim(filled);
    auto findings = check(own_words);
    findings = findings.empty() ? find_banned_words(business_, filled) : findings;
    for (const auto& claim : find_absolute_claims(*business_.lexicon, filled)) {
        findings.push_back({finding_kind::banned_word, filled.substr(claim.begin, claim.end - claim.begin)});
    }
    if (!findings.empty()) {
        return {"", std::move(findings)};
    }
    if (std::any_of(accepted_.begin(), accepted_.end(), [&](const std::string& earlier) {
            return earlier == own_words || overlap_of(earlier, own_words) > most_overlap;
        })) {
        return {};
    }
    accepted_.push_back(std::move(own_words));
    return {with_notices(business_, reader_, filled)};
}

}  // namespace countersign
