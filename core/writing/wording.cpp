#include "core/writing/wording.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/replace.hpp>

#include "core/text/tokenized_text.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

// A text whose phrases may be wrapped across lines.
struct unwrapped_text : tokenized_text {
    explicit unwrapped_text(std::string_view text)
        : tokenized_text(boost::replace_all_copy(std::string(text), "\n", " ")) {}

    wording_finding finding_at(std::size_t first, std::size_t end, wording_fault kind,
                               std::string detail) const {
        const auto [begin, stop] = span_of(first, end);
        return {kind, begin, stop, std::move(detail)};
    }

    std::vector<wording_finding> absolute_claims(const lexicon& words) const {
        std::vector<wording_finding> findings;
        for (std::size_t at = 0; at < tokens.size();) {
            const auto harmless = words.words(word_list::harmless_claims).longest_at(tokens, at);
            const auto claim = words.words(word_list::absolute_claims).longest_at(tokens, at);
            if (claim.end > harmless.end) {
                findings.push_back(
                    finding_at(at, claim.end, wording_fault::absolute_claim,
                               "An absolute claim is hard to prove, and advertising law may forbid it."));
            }
            at = std::max({at + 1, harmless.end, claim.end});
        }
        return findings;
    }
};

wording_finding finding_of(const doubt& raised) {
    if (raised.outdated != nullptr) {
        return {wording_fault::outdated_figure, raised.begin, raised.end,
                fmt::format("Only an expired or earlier version of `{}` gives this.", raised.outdated->id)};
    }
    return {raised.is_contact ? wording_fault::unsourced_contact : wording_fault::unsourced_figure,
            raised.begin, raised.end,
            raised.is_contact ? "No valid knowledge gives this link, address, number or code."
                              : "No valid knowledge or current rate gives this figure for this subject."};
}

}  // namespace

std::vector<wording_finding> find_absolute_claims(const lexicon& words, std::string_view text) {
    return unwrapped_text(text).absolute_claims(words);
}

std::vector<wording_finding> wording_checker::check(const std::string& text, const std::string& channel,
                                                    std::span<const source> cited) const {
    const auto reader = business_.audience_of(channel, now_);
    const unwrapped_text read(text);
    std::vector<wording_finding> findings;
    std::set<std::pair<std::size_t, std::size_t>> banned;
    business_.blocklist->for_each_in(read.tokens, [&](std::size_t at, auto found) {
        findings.push_back(
            read.finding_at(at, found.end, wording_fault::banned_word, "This is on the blocklist."));
        banned.emplace(findings.back().begin, findings.back().end);
    });
    std::ranges::copy_if(
        read.absolute_claims(*business_.lexicon), std::back_inserter(findings),
        [&](const wording_finding& claim) { return !banned.contains({claim.begin, claim.end}); });
    std::ranges::transform(figures_.doubts_in(text, reader, cited), std::back_inserter(findings), finding_of);
    const auto words_of_text = fold_to_words(text);
    for (const auto& notice : business_.knowledge->notices(reader)) {
        bool reported = words_of_text.find(trim(fold_to_words(notice.text))) != std::string::npos;
        notice.triggers().for_each_in(read.tokens, [&](std::size_t at, auto found) {
            if (!std::exchange(reported, true)) {
                findings.push_back(read.finding_at(at, found.end, wording_fault::missing_notice,
                                                   "This calls for the notice: " + notice.text));
            }
        });
    }
    return findings;
}

std::optional<std::vector<wording_finding>> read_proofreading(const std::string& text,
                                                              std::string_view answer) {
    static const RE2 remark(
        R"re((?i)^[\W\d_]*(promise|typo)[\s*_]*[:：][\s*_"“'`]*(.+?)[\s*_"”'`]*(?:(?:=>|->|→|\|)\s*(.*))?$)re");
    std::vector<wording_finding> findings;
    for_each_line(answer, [&](std::size_t, std::string_view line) {
        std::string kind;
        std::string quote;
        std::string reason;
        if (const auto at =
                RE2::FullMatch(line, remark, &kind, &quote, &reason) ? text.find(quote) : std::string::npos;
            at != std::string::npos) {
            const bool is_typo = fold(kind) == "typo";
            findings.push_back(
                {is_typo ? wording_fault::typo : wording_fault::promise, at, at + quote.size(),
                 fmt::format("The model takes this for {}{}{}", is_typo ? "a typo" : "an improper promise",
                             reason.empty() ? "." : ": ", first_characters(reason, 200))});
        }
    });
    static const RE2 none(R"((?i)^\W*none\b)");
    return findings.empty() && !RE2::PartialMatch(answer, none) ? std::nullopt : std::optional(findings);
}

json describe_wording(const document_text& read, std::vector<wording_finding> findings) {
    const auto& text = read.text;
    std::sort(findings.begin(), findings.end(), [](const auto& left, const auto& right) {
        return std::tie(left.begin, left.kind) < std::tie(right.begin, right.kind);
    });
    std::size_t line = 1;
    std::size_t column = 1;
    std::size_t passed = 0;
    return views_of(findings, [&](const wording_finding& one) {
        for_each_character(std::string_view(text).substr(passed, one.begin - passed),
                           [&](char32_t character, std::size_t, std::size_t) {
                               line += character == '\n' ? 1 : 0;
                               column = character == '\n' ? 1 : column + 1;
                           });
        passed = one.begin;
        return json{{"kind", one.kind},      {"text", text.substr(one.begin, one.end - one.begin)},
                    {"line", line},          {"column", column},
                    {"detail", one.detail},  {"cell", text_or_null(read.cell_at(one.begin))},
                    {"message_id", nullptr}, {"conversation_id", nullptr}};
    });
}

}  // namespace countersign
