#include "core/writing/subject.hpp"

#include <map>

#include "core/guard/scanner.hpp"

namespace countersign {
namespace {

// In bytes. It keeps the work linear in a text with no full stop.
constexpr std::size_t reach = 200;

stretch near(const figure& found, stretch part) {
    return {std::max(part.begin, found.begin - std::min(found.begin, reach)),
            std::min(part.end, found.end + reach)};
}

// One figure with its words, or several that share theirs, as in "10 am to 8 pm".
struct clause {
    stretch part;
    std::vector<std::size_t> members;
};

// `peers` are a sentence's figures of one kind.
std::vector<clause> clauses_of(const text_layout& layout, stretch sentence, std::span<const figure> figures,
                               const std::vector<std::size_t>& peers) {
    std::vector<clause> clauses{{sentence, {peers.front()}}};
    const auto& first = figures[peers.front()];
    const bool words_follow = layout.all_terms_in({near(first, sentence).begin, first.begin}).empty();
    for (const auto index : std::span(peers).subspan(1)) {
        const auto& previous = figures[clauses.back().members.back()];
        const stretch gap{previous.end, figures[index].begin};
        const auto divider = layout.pause_in(gap);
        if ((divider && divider->second > pause_length::word) || !layout.terms_in(gap).empty() ||
            layout.edge_nearest(previous, gap) == period_edge::start) {
            clauses.back().part.end = divider ? divider->first : (words_follow ? gap.end : gap.begin);
            clauses.push_back({{clauses.back().part.end, sentence.end}});
        }
        clauses.back().members.push_back(index);
    }
    return clauses;
}

period_edge edge_of(const text_layout& layout, std::span<const figure> figures,
                    const std::vector<std::size_t>& members, std::size_t index, stretch part) {
    if (members.size() == 1) {
        return layout.edge_nearest(figures[index], part);
    }
    // "7 am and 6 pm" is no period.
    if (members.size() > 2 ||
        layout.pause_in({figures[members.front()].end, figures[members.back()].begin})) {
        return period_edge::unsaid;
    }
    return index == members.front() ? period_edge::start : period_edge::end;
}

void label_peers(const text_layout& layout, stretch sentence, std::span<const figure> figures,
                 const std::vector<std::size_t>& peers, std::vector<subject>& subjects) {
    const auto& first = figures[peers.front()];
    const auto lead = near(first, sentence).begin;
    const auto topic = layout.terms_in({lead, layout.colon_in({lead, first.begin})});
    const auto opening = layout.terms_in({lead, first.begin});
    for (const auto& [part, members] : clauses_of(layout, sentence, figures, peers)) {
        for (const auto index : members) {
            const auto& found = figures[index];
            const auto own = near(found, part);
            auto& [whole, label, edge] = subjects[index];
            whole = layout.all_terms_in(near(found, sentence));
            label = layout.terms_in(own);
            label.insert(topic.begin(), topic.end());
            // In "Delivery takes 2 days here and 5 days elsewhere", both are about delivery.
            if (layout.terms_in({own.begin, found.begin}).empty()) {
                label.insert(opening.begin(), opening.end());
            }
            if (const auto* heading = layout.heading_over(found.begin); heading && peers.size() > 1) {
                label.merge(
                    layout.terms_in({heading->begin, std::min(heading->end, heading->begin + reach)}));
            }
            if (found.kind == figure_kind::time || found.kind == figure_kind::date) {
                edge = edge_of(layout, figures, members, index, own);
            }
            label.erase(term_of(found));
        }
    }
}

}  // namespace

term_set terms_in(const lexicon& words, std::string_view text) {
    return text_layout(words, text, scan_figures(words, text)).all_terms_in({0, text.size()});
}

std::vector<subject> subjects_of(const text_layout& layout, std::string_view text,
                                 std::span<const figure> figures) {
    std::vector<subject> subjects(figures.size());
    std::size_t next = 0;
    std::optional<std::size_t> question;
    for (const auto sentence : split_sentences(text)) {
        const auto begin = static_cast<std::size_t>(sentence.data() - text.data());
        // A question names what its answer is about.
        const stretch part{question.value_or(begin), begin + sentence.size()};
        question = sentence.ends_with('?') || sentence.ends_with("？") ? std::optional(begin) : std::nullopt;
        std::map<figure_kind, std::vector<std::size_t>> by_kind;
        for (; next < figures.size() && figures[next].begin < part.end; ++next) {
            by_kind[figures[next].kind].push_back(next);
        }
        for (const auto& [kind, peers] : by_kind) {
            label_peers(layout, part, figures, peers, subjects);
        }
    }
    return subjects;
}

}  // namespace countersign
