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

namespace countersign {
namespace {

void each_phrase(const phrase_set& phrases, const folded_text& folded, std::span<const token> tokens,
                 const std::function<void(std::size_t, std::size_t)>& visit) {
    phrases.for_each_in(tokens, [&](std::size_t at, auto found) {
        const auto [begin, end] = folded.original_span(tokens.subspan(at, found.end - at));
        visit(begin, end);
    });
}

// Words, and pairs of Chinese characters, that say what a figure is about.
std::set<std::string> subject_of(const lexicon& words, std::string_view text) {
    std::string rest(text);
    for (const auto& found : scan_figures(words, text)) {
        rest.replace(found.begin, found.end - found.begin, found.end - found.begin, ' ');
    }
    const auto folded = fold(rest);
    const auto tokens = tokenize(folded);
    std::set<std::string> subject;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (words.words(word_list::stop_words).longest_at(tokens, at) ||
            tokens[at].type == token_type::mark) {
            continue;
        }
        const bool pairs = tokens[at].type == token_type::han && at + 1 < tokens.size();
        subject.insert(pairs ? std::string(tokens[at].text).append(tokens[at + 1].text)
                             : first_characters(tokens[at].text, 4));
    }
    return subject;
}

// For each figure, the subject of its sentence, or of the nearest part of a long one.
std::vector<std::set<std::string>> subjects_of(const lexicon& words, std::string_view text,
                                               std::span<const figure> figures) {
    constexpr std::size_t reach = 200;
    const auto sentences = split_sentences(text);
    std::vector<std::set<std::string>> subjects;
    for (const auto& found : figures) {
        const auto after =
            std::upper_bound(sentences.begin(), sentences.end(), &text[found.begin],
                             [](const char* wanted, std::string_view one) { return wanted < one.data(); });
        const auto sentence = after == sentences.begin() ? text : *(after - 1);
        const auto at = static_cast<std::size_t>(&text[found.begin] - sentence.data());
        subjects.push_back(
            subject_of(words, to_valid_utf8(sentence.substr(at - std::min(at, reach), 2 * reach))));
    }
    return subjects;
}

}  // namespace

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
        // In a list of several, the heading does not say which.
        if (one.type == source_type::faq ||
            std::ranges::count(figures, figures[index].kind, &figure::kind) == 1) {
            subjects[index].merge(subject_of(*business_.lexicon, one.id + " " + one.title));
        }
        figures_.emplace(figures[index].yearless_value(),
                         known_figure{figures[index], std::move(subjects[index]), sources_.size()});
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
            if ((!giver || cited[*giver].id != from.id) &&
                std::ranges::none_of(subjects[index], [&](const std::string& term) {
                    return known->subject.contains(term);
                })) {
                return false;
            }
            outdated = &from;
            return known->source_number < current_count_ &&
                   (from.type == source_type::rate || business_.knowledge->find(from.ref, reader));
        };
        if (std::ranges::any_of(supporting(found), stands_behind_it)) {
            continue;
        }
        findings.push_back(
            {outdated ? wording_fault::outdated_figure : wording_fault::unsourced_figure, found.begin,
             found.end,
             outdated
                 ? fmt::format("Only an expired or earlier version of `{}` gives this figure.", outdated->id)
                 : "No valid knowledge or current rate gives this figure."});
    }
}

std::vector<wording_finding> wording_checker::check(const std::string& text, const std::string& channel,
                                                    std::span<const source> cited) const {
    const auto reader = business_.audience_of(channel, now_);
    // A phrase can be wrapped across lines.
    const auto unwrapped = boost::replace_all_copy(text, "\n", " ");
    const folded_text folded(unwrapped);
    const auto tokens = tokenize(folded.text());
    std::vector<wording_finding> findings;
    each_phrase(
        business_.lexicon->words(word_list::absolute_claims), folded, tokens,
        [&](std::size_t begin, std::size_t end) {
            findings.push_back({wording_fault::absolute_claim, begin, end,
                                "An absolute claim is hard to prove, and advertising law may forbid it."});
        });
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

std::vector<wording_finding> read_proofreading(const std::string& text, std::size_t offset,
                                               std::string_view answer) {
    static const RE2 remark(
        R"re((?i)^\W*(promise|typo)\W*[:：]\s*["“'`]?(.+?)["”'`]?\s*(?:(?:=>|->|→|\|)\s*(.*))?$)re");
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
    return findings;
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
