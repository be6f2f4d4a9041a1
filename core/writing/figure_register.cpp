#include "core/writing/figure_register.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/rates/rates.hpp"
#include "core/store/learning.hpp"

namespace countersign {
namespace {

// People write a phone number with or without its country and area codes, and a link with or without www.
std::string loose_key(std::string key) {
    static const RE2 optional_start(R"(^www\.|^\d*(\d{8})$)");
    RE2::Replace(&key, optional_start, R"(\1)");
    return key;
}

// "Rs500" is an amount, and "A4" too short to be a code. Nor are "iPhone15", "B.Tech" or "28 30 32 34"
// contacts.
std::vector<contact> contacts_in(std::string_view text, std::span<const figure> figures) {
    constexpr std::size_t shortest = 5;
    static const RE2 ordinary(R"([A-Za-z]*[a-z-]\d[A-Za-z\d-]*|\w+\.[A-Z][a-z]+|(?:\d\d? )+\d\d?)");
    auto contacts = scan_contacts(text);
    std::erase_if(contacts, [&](const contact& one) {
        const auto inside = std::ranges::upper_bound(figures, one.begin, {}, &figure::end);
        return one.key.size() < shortest ||
               RE2::FullMatch(text.substr(one.begin, one.end - one.begin), ordinary) ||
               (inside != figures.end() && inside->begin <= one.begin &&
                inside->kind != figure_kind::number && one.key.find_first_of("@/") == std::string::npos);
    });
    return contacts;
}

}  // namespace

std::vector<source> checkable_sources(const shop& business) {
    auto sources = business.knowledge->all_sources();
    std::erase_if(sources, [&](const source& one) {
        return one.is_internal() ||
               (scan_figures(*business.lexicon, one.text).empty() && scan_contacts(one.text).empty());
    });
    return sources;
}

figure_register::figure_register(txn& tx) : business_(tx.shop) {
    constexpr std::int64_t max_old_rates = 2000;
    std::set<std::string> current;
    for (auto& one : checkable_sources(tx.shop)) {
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

void figure_register::remember(source one) {
    const auto& words = *business_.lexicon;
    const auto text = one.title + "\n\n" + one.text;
    const auto heading = terms_in(words, one.id + " " + one.title);
    const auto figures = scan_figures(words, text);
    const text_layout layout(words, text, figures);
    const auto subjects = subjects_of(layout, text, figures);
    const auto number = sources_.size();
    terms_.emplace_back(layout.all_terms_in({0, text.size()})).insert(heading.begin(), heading.end());
    const bool is_faq = sources_.emplace_back(std::move(one)).type == source_type::faq;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const auto& found = figures[index];
        known_figure known{found, subjects[index], subjects[index].sentence, number};
        // In a list of several, the heading does not say which.
        if (is_faq || std::ranges::count(figures, found.kind, &figure::kind) == 1) {
            known.subject.sentence.insert(heading.begin(), heading.end());
        }
        known.subject.sentence.insert(known.subject.label.begin(), known.subject.label.end());
        const auto& added = figures_.emplace(found.yearless_value(), std::move(known))->second;
        for (const auto& term : added.subject.sentence) {
            rivals_[rivals_key(added, term)].push_back(&added);
        }
    }
    for (const auto& found : scan_contacts(text)) {
        contacts_.emplace(loose_key(found.key), number);
        // A page of a site vouches for the site.
        contacts_.emplace(loose_key(found.key.substr(0, found.key.find('/'))), number);
    }
}

// A price or a time may be mistaken for any other, and the rest for those in their own entry.
std::string figure_register::rivals_key(const known_figure& known, const std::string& term) const {
    const auto kind = known.figure.kind;
    return kind == figure_kind::money || kind == figure_kind::time || kind == figure_kind::date
               ? fmt::format("{} {}", term, name_of(kind))
               : fmt::format("{} {} {}", term, known.figure.unit, sources_[known.source_number].id);
}

std::vector<const figure_register::known_figure*> figure_register::supporting(const figure& found) const {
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

bool figure_register::is_valid(std::size_t source_number, const audience& reader) const {
    const auto& from = sources_[source_number];
    return source_number < current_count_ &&
           (from.type == source_type::rate || business_.knowledge->find(from.ref, reader));
}

// "Lotus ring" shares a word with "pearl ring", but has a price of its own.
bool figure_register::another_fits_better(const subject& stated, const known_figure& known,
                                          term_set subject::* terms, const audience& reader) const {
    const auto& said = stated.*terms;
    const auto& own = known.subject.*terms;
    std::vector<std::string> shared;
    std::ranges::set_intersection(said, own, std::back_inserter(shared));
    const bool is_fully_named = !own.empty() && shared.size() == own.size();
    const auto fits_better = [&](const known_figure& rival) {
        const auto& its = rival.subject.*terms;
        const bool rival_is_fully_named = std::ranges::includes(said, its);
        if (std::ranges::includes(its, shared)) {
            return rival_is_fully_named || !is_fully_named;
        }
        return rival_is_fully_named && !is_fully_named && terms == &subject::label &&
               rival.source_number == known.source_number && shared.size() <= its.size();
    };
    return std::ranges::any_of(said, [&](const std::string& term) {
        const auto rivals = own.contains(term) ? rivals_.end() : rivals_.find(rivals_key(known, term));
        return rivals != rivals_.end() && std::ranges::any_of(rivals->second, [&](const known_figure* rival) {
                   return (rival->subject.*terms).contains(term) && fits_better(*rival) &&
                          is_valid(rival->source_number, reader);
               });
    });
}

std::optional<doubt> figure_register::doubt_about(const figure& found, const subject& stated,
                                                  const source* giver, const audience& reader) const {
    doubt raised{found.begin, found.end};
    auto candidates = supporting(found);
    // In a long list, many items share a price. The one that is named in full is the likeliest.
    std::ranges::partition(candidates, [&](const known_figure* known) {
        return std::ranges::includes(stated.sentence, known->own_words);
    });
    for (const auto* known : candidates) {
        const auto& from = sources_[known->source_number];
        const bool is_cited = giver != nullptr && giver->id == from.id;
        const bool both_have_edges =
            stated.edge != period_edge::unsaid && known->subject.edge != period_edge::unsaid;
        // A price needs its item named. Any word of the entry will do for the rest.
        const auto& around =
            found.kind == figure_kind::money ? known->subject.sentence : terms_[known->source_number];
        const bool shares_a_word = std::ranges::any_of(stated.sentence, [&](const std::string& term) {
            return names_a_thing(term) && around.contains(term);
        });
        // "We close at 8 pm" shares no word with "Open 10 am to 8 pm".
        if (both_have_edges ? stated.edge != known->subject.edge : !is_cited && !shares_a_word) {
            continue;
        }
        if (!is_valid(known->source_number, reader)) {
            raised.outdated = &from;
        } else if (!another_fits_better(stated, *known, &subject::label, reader) &&
                   (is_cited || std::ranges::includes(stated.sentence, known->own_words) ||
                    !another_fits_better(stated, *known, &subject::sentence, reader))) {
            return std::nullopt;
        }
    }
    return raised;
}

std::optional<doubt> figure_register::doubt_about(const contact& found, const audience& reader) const {
    doubt raised{found.begin, found.end, true};
    for (auto [at, end] = contacts_.equal_range(loose_key(found.key)); at != end; ++at) {
        if (is_valid(at->second, reader)) {
            return std::nullopt;
        }
        raised.outdated = &sources_[at->second];
    }
    return raised;
}

std::vector<doubt> figure_register::doubts_in(const std::string& text, const audience& reader,
                                              std::span<const source> cited) const {
    const auto all_figures = scan_figures(*business_.lexicon, text);
    const auto contacts = contacts_in(text, all_figures);
    const auto figures = figures_outside(contacts, all_figures);
    const auto subjects = subjects_of({*business_.lexicon, text, figures}, text, figures);
    std::map<std::size_t, const source*> givers;
    for (const auto& [found, giver] :
         cited.empty() ? std::vector<traced_figure>() : trace_figures(business_, text, cited)) {
        givers[found.begin] = giver ? &cited[*giver] : nullptr;
    }
    std::vector<doubt> doubts;
    const auto add = [&](const std::optional<doubt>& raised) {
        if (raised) {
            doubts.push_back(*raised);
        }
    };
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const auto& found = figures[index];
        const auto* giver = givers[found.begin];
        // A bare number claims nothing, and a rate was right when it was sent.
        if ((found.kind != figure_kind::number || found.looks_like_price) &&
            (giver == nullptr || giver->type != source_type::rate)) {
            add(doubt_about(found, subjects[index], giver, reader));
        }
    }
    for (const auto& found : contacts) {
        add(doubt_about(found, reader));
    }
    return doubts;
}

}  // namespace countersign
