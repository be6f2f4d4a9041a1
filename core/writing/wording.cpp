#include "core/writing/wording.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/rates/rates.hpp"
#include "core/store/learning.hpp"
#include "core/text/unicode.hpp"
#include "core/writing/subject.hpp"

namespace countersign {
namespace {

void each_phrase(const phrase_set& phrases, const folded_text& folded, std::span<const token> tokens,
                 const std::function<void(std::size_t, std::size_t)>& visit) {
    phrases.for_each_in(tokens, [&](std::size_t at, auto found) {
        const auto [begin, end] = folded.original_span(tokens.subspan(at, found.end - at));
        visit(begin, end);
    });
}

}  // namespace

std::vector<wording_finding> find_absolute_claims(const lexicon& words, const folded_text& folded,
                                                  std::span<const token> tokens) {
    std::vector<wording_finding> findings;
    for (std::size_t at = 0; at < tokens.size();) {
        const auto harmless = words.words(word_list::harmless_claims).longest_at(tokens, at);
        const auto claim = words.words(word_list::absolute_claims).longest_at(tokens, at);
        if (claim.end > harmless.end) {
            const auto [begin, end] = folded.original_span(tokens.subspan(at, claim.end - at));
            findings.push_back({wording_fault::absolute_claim, begin, end,
                                "An absolute claim is hard to prove, and advertising law may forbid it."});
        }
        at = std::max({at + 1, harmless.end, claim.end});
    }
    return findings;
}

std::vector<source> sources_with_figures(const shop& business) {
    auto sources = business.knowledge->all_sources();
    std::erase_if(sources, [&](const source& one) {
        return one.is_internal() || scan_figures(*business.lexicon, one.text).empty();
    });
    return sources;
}

wording_checker::wording_checker(txn& tx) : business_(tx.shop), now_(tx.now) {
    constexpr std::int64_t max_old_rates = 2000;
    std::set<std::string> current;
    for (auto& one : sources_with_figures(tx.shop)) {
        current.insert(one.id + one.title + one.text);
        remember(std::move(one));
    }
    for (auto& one : rate_sources(tx)) {
        remember(std::move(one));
    }
    current_count_ = sources_.size();
    for (const auto& stored : store::knowledge_history(tx.db)) {
        if (auto one = sources_from_text(stored).front(); !current.contains(one.id + one.title + one.text)) {
            remember(std::move(one));
        }
    }
    for (const auto& old : store::latest_rates(tx.db, max_old_rates)) {
        remember({.type = source_type::rate, .id = old.name, .text = line_of(tx.shop, old)});
    }
}

void wording_checker::remember(source one) {
    const auto text = one.title + "\n\n" + one.text;
    const auto figures = scan_figures(*business_.lexicon, text);
    auto subjects = subjects_of(*business_.lexicon, text, figures);
    for (std::size_t index = 0; index < figures.size(); ++index) {
        auto own_words = subjects[index];
        // In a list of several, the heading does not say which.
        if (one.type == source_type::faq ||
            std::ranges::count(figures, figures[index].kind, &figure::kind) == 1) {
            subjects[index].merge(subject_of(*business_.lexicon, one.id + " " + one.title));
        }
        const auto& added = figures_
                                .emplace(figures[index].yearless_value(),
                                         known_figure{figures[index], std::move(subjects[index]),
                                                      std::move(own_words), sources_.size()})
                                ->second;
        for (const auto& term : added.subject) {
            if (added.figure.kind == figure_kind::money) {
                prices_[term].push_back(&added);
            }
        }
    }
    sources_.push_back(std::move(one));
}

std::vector<const wording_checker::known_figure*> wording_checker::supporting(const figure& found) const {
    const auto value = found.yearless_value();
    const auto margin = (1 + std::abs(value)) / 1000;
    std::vector<const known_figure*> near;
    for (auto at = figures_.lower_bound(value - margin); at != figures_.end() && at->first <= value + margin;
         ++at) {
        if (found.is_supported_by(at->second.figure)) {
            near.push_back(&at->second);
        }
    }
    return near;
}

bool wording_checker::is_valid(const known_figure& known, const audience& reader) const {
    const auto& from = sources_[known.source_number];
    return known.source_number < current_count_ &&
           (from.type == source_type::rate || business_.knowledge->find(from.ref, reader));
}

// "Lotus ring" shares a word with "pearl ring", but has a price of its own.
bool wording_checker::is_about_another(const std::set<std::string>& subject, const known_figure& known,
                                       const audience& reader) const {
    std::vector<std::string> shared;
    std::ranges::set_intersection(subject, known.subject, std::back_inserter(shared));
    const auto fits_better = [&](const known_figure* rival) {
        return std::ranges::includes(rival->subject, shared) && is_valid(*rival, reader);
    };
    return known.figure.kind == figure_kind::money && !std::ranges::includes(subject, known.own_words) &&
           std::ranges::any_of(subject, [&](const auto& term) {
               const auto rivals = prices_.find(term);
               return !known.subject.contains(term) && rivals != prices_.end() &&
                      std::ranges::any_of(rivals->second, fits_better);
           });
}

void wording_checker::check_figures(const std::string& text, const audience& reader,
                                    std::span<const source> cited,
                                    std::vector<wording_finding>& findings) const {
    const auto& words = *business_.lexicon;
    const auto traced = trace_figures(business_, text, cited);
    std::vector<figure> figures;
    std::ranges::transform(traced, std::back_inserter(figures), [](const traced_figure& one) {
        const auto& [found, giver] = one;
        return found;
    });
    const auto subjects = subjects_of(words, text, figures);
    for (std::size_t index = 0; index < traced.size(); ++index) {
        const auto& [found, giver] = traced[index];
        // A bare number claims nothing, and a rate was right when it was sent.
        if ((found.kind == figure_kind::number && !found.looks_like_price) ||
            (giver && cited[*giver].type == source_type::rate)) {
            continue;
        }
        const source* outdated = nullptr;
        const auto stands_behind_it = [&](const known_figure* known) {
            const auto& from = sources_[known->source_number];
            const auto is_shared = [&](const std::string& term) {
                return names_a_thing(term) && known->subject.contains(term);
            };
            if ((!giver || cited[*giver].id != from.id) && std::ranges::none_of(subjects[index], is_shared)) {
                return false;
            }
            if (!is_valid(*known, reader)) {
                outdated = &from;
                return false;
            }
            return (giver && cited[*giver].id == from.id) ||
                   !is_about_another(subjects[index], *known, reader);
        };
        if (std::ranges::any_of(supporting(found), stands_behind_it)) {
            continue;
        }
        findings.push_back(
            {outdated ? wording_fault::outdated_figure : wording_fault::unsourced_figure, found.begin,
             found.end,
             outdated
                 ? fmt::format("Only an expired or earlier version of `{}` gives this figure.", outdated->id)
                 : "No valid knowledge or current rate gives this figure for this subject."});
    }
}

std::vector<wording_finding> wording_checker::check(const std::string& text, const std::string& channel,
                                                    std::span<const source> cited) const {
    const auto reader = business_.audience_of(channel, now_);
    // A phrase can be wrapped across lines.
    const auto unwrapped = boost::replace_all_copy(text, "\n", " ");
    const folded_text folded(unwrapped);
    const auto tokens = tokenize(folded.text());
    auto findings = find_absolute_claims(*business_.lexicon, folded, tokens);
    each_phrase(*business_.blocklist, folded, tokens, [&](std::size_t begin, std::size_t end) {
        findings.push_back({wording_fault::banned_word, begin, end, "This is on the blocklist."});
    });
    check_figures(text, reader, cited, findings);
    const auto words_of_text = fold_to_words(text);
    for (const auto& notice : business_.knowledge->notices(reader)) {
        bool reported = words_of_text.find(trim(fold_to_words(notice.text))) != std::string::npos;
        each_phrase(notice.triggers(), folded, tokens, [&](std::size_t begin, std::size_t end) {
            if (!std::exchange(reported, true)) {
                findings.push_back(
                    {wording_fault::missing_notice, begin, end, "This calls for the notice: " + notice.text});
            }
        });
    }
    return findings;
}

std::optional<std::vector<wording_finding>> read_proofreading(const std::string& text, std::size_t offset,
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
                {is_typo ? wording_fault::typo : wording_fault::promise, offset + at,
                 offset + at + quote.size(),
                 fmt::format("The model takes this for {}{}{}", is_typo ? "a typo" : "an improper promise",
                             reason.empty() ? "." : ": ", first_characters(reason, 200))});
        }
    });
    static const RE2 none(R"((?i)^\W*none\b)");
    return findings.empty() && !RE2::PartialMatch(answer, none) ? std::nullopt : std::optional(findings);
}

json describe_wording(const std::string& text, std::vector<wording_finding> findings) {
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
        return json{{"kind", one.kind},
                    {"text", text.substr(one.begin, one.end - one.begin)},
                    {"line", line},
                    {"column", column},
                    {"detail", one.detail},
                    {"message_id", nullptr},
                    {"conversation_id", nullptr}};
    });
}

}  // namespace countersign
