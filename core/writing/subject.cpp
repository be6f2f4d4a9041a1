#include "core/writing/subject.hpp"

#include <fmt/core.h>

#include <map>

#include "core/guard/scanner.hpp"

namespace countersign {
namespace {

// In bytes. It keeps the work linear in a text with no full stop.
constexpr std::size_t reach = 200;

struct stretch {
    std::size_t begin = 0;
    std::size_t end = 0;

    stretch near(const figure& found) const {
        return {std::max(begin, found.begin - std::min(found.begin, reach)),
                std::min(end, found.end + reach)};
    }
};

enum class pause { word, comma, semicolon };

void for_each_in(const auto& by_offset, stretch part, auto visit) {
    for (auto at = by_offset.lower_bound(part.begin); at != by_offset.end() && at->first < part.end; ++at) {
        visit(at->first, at->second);
    }
}

std::size_t cell_end(std::string_view text, std::size_t begin) {
    const auto is_digit = [&](std::size_t at) {
        return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    auto end = text.find_first_of("|\t\n,", begin);
    while (end < text.size() && text[end] == ',' &&
           (text.substr(end + 1).starts_with(' ') || (is_digit(end - 1) && is_digit(end + 1)))) {
        end = text.find_first_of("|\t\n,", end + 1);
    }
    return std::min(end, text.size());
}

// A text's terms and what divides them, by their offsets.
class text_layout {
public:
    text_layout(const lexicon& words, std::string_view text, std::span<const figure> figures) {
        std::string rest(text);
        for (const auto& found : figures) {
            rest.replace(found.begin, found.end - found.begin, found.end - found.begin, ' ');
            if (found.kind == figure_kind::quantity || found.kind == figure_kind::weight ||
                found.kind == figure_kind::number) {
                terms_[found.begin] = fmt::format("#{}{}", found.value, found.unit);
            }
        }
        read_words(words, folded_text(rest));
        read_tables(text);
    }

    term_set terms_in(stretch part) const {
        term_set found;
        for_each_in(terms_, part, [&](std::size_t, const std::string& term) { found.insert(term); });
        return found;
    }

    // Also with the words, such as "open", that make a time a start or an end.
    term_set all_terms_in(stretch part) const {
        auto found = terms_in(part);
        for_each_in(edges_, part, [&](std::size_t, const auto& word) { found.insert(word.second); });
        return found;
    }

    // Where the strongest pause is, the first of equals.
    std::optional<std::pair<std::size_t, pause>> pause_in(stretch part) const {
        std::optional<std::pair<std::size_t, pause>> found;
        for_each_in(pauses_, part, [&](std::size_t at, pause length) {
            found = found && found->second >= length ? found : std::pair(at, length);
        });
        return found;
    }

    // Or else the beginning.
    std::size_t colon_in(stretch part) const {
        const auto found = colons_.lower_bound(part.begin);
        return found != colons_.end() && *found < part.end ? *found : part.begin;
    }

    period_edge edge_nearest(const figure& found, stretch part) const {
        std::pair nearest(SIZE_MAX, period_edge::unsaid);
        for_each_in(edges_, part, [&](std::size_t at, const auto& word) {
            const auto distance = at < found.begin ? found.begin - at : at - found.end;
            nearest = std::min(nearest, {distance, word.first});
        });
        return nearest.second;
    }

    // Of the table cell that holds the offset.
    const stretch* heading_over(std::size_t offset) const {
        const auto after = cells_.upper_bound(offset);
        return after == cells_.begin() || offset >= std::prev(after)->second.first
                   ? nullptr
                   : &std::prev(after)->second.second;
    }

private:
    void read_words(const lexicon& words, const folded_text& folded) {
        const auto tokens = tokenize(folded.text());
        const auto continues_han = [&](std::size_t at) {
            return at > 0 && at < tokens.size() && tokens[at].glued && tokens[at].type == token_type::han &&
                   tokens[at - 1].type == token_type::han;
        };
        for (std::size_t at = 0; at < tokens.size();) {
            const auto offset = folded.original_span(std::span(tokens).subspan(at, 1)).first;
            const auto end_of = [&](word_list list) { return words.words(list).longest_at(tokens, at).end; };
            const auto text = tokens[at].text;
            const auto start = end_of(word_list::period_starts);
            const auto end = end_of(word_list::period_ends);
            const auto joiner = end_of(word_list::clause_words);
            const auto filler = std::max(end_of(word_list::stop_words), end_of(word_list::range_words));
            if (start > 0 || end > 0) {
                edges_[offset] = {start > end ? period_edge::start : period_edge::end, stem_of(text)};
            } else if (joiner > 0 || text == "," || text == "、" || text == ";") {
                pauses_[offset] = joiner > 0 ? pause::word : (text == ";" ? pause::semicolon : pause::comma);
            } else if (text == ":") {
                colons_.insert(offset);
            } else if (filler == 0 && continues_han(at + 1)) {
                terms_[offset] = std::string(text).append(tokens[at + 1].text);
            } else if (filler == 0 && tokens[at].type != token_type::mark && !continues_han(at)) {
                terms_[offset] = stem_of(text);
            }
            at = std::max({at + 1, start, end, joiner});
        }
    }

    // Rows have bars, tabs or the commas of CSV between their cells, and the first of a run holds the
    // headings.
    void read_tables(std::string_view text) {
        std::vector<stretch> headings;
        std::vector<stretch> row;
        for (std::size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
            end = cell_end(text, begin);
            row.push_back({begin, end});
            if (end < text.size() && text[end] != '\n') {
                continue;
            }
            for (std::size_t column = 0; row.size() > 1 && column < std::min(row.size(), headings.size());
                 ++column) {
                cells_[row[column].begin] = {row[column].end, headings[column]};
            }
            if (row.size() == 1 || headings.empty()) {
                headings = row.size() == 1 ? std::vector<stretch>() : row;
            }
            row.clear();
        }
    }

    std::map<std::size_t, std::string> terms_;
    std::map<std::size_t, std::pair<period_edge, std::string>> edges_;
    std::map<std::size_t, pause> pauses_;
    std::set<std::size_t> colons_;
    std::map<std::size_t, std::pair<std::size_t, stretch>> cells_;  // to each one's end and heading
};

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
    const bool words_follow = layout.all_terms_in({sentence.near(first).begin, first.begin}).empty();
    for (const auto index : std::span(peers).subspan(1)) {
        const auto& previous = figures[clauses.back().members.back()];
        const stretch gap{previous.end, figures[index].begin};
        const auto divider = layout.pause_in(gap);
        if ((divider && divider->second > pause::word) || !layout.terms_in(gap).empty() ||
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
    const auto lead = sentence.near(first).begin;
    const auto topic = layout.terms_in({lead, layout.colon_in({lead, first.begin})});
    const auto opening = layout.terms_in({lead, first.begin});
    for (const auto& [part, members] : clauses_of(layout, sentence, figures, peers)) {
        for (const auto index : members) {
            const auto& found = figures[index];
            const auto near = part.near(found);
            auto& [whole, label, edge] = subjects[index];
            whole = layout.all_terms_in(sentence.near(found));
            label = layout.terms_in(near);
            label.insert(topic.begin(), topic.end());
            // In "Delivery takes 2 days here and 5 days elsewhere", both are about delivery.
            if (layout.terms_in({near.begin, found.begin}).empty()) {
                label.insert(opening.begin(), opening.end());
            }
            if (const auto* heading = layout.heading_over(found.begin); heading && peers.size() > 1) {
                label.merge(
                    layout.terms_in({heading->begin, std::min(heading->end, heading->begin + reach)}));
            }
            if (found.kind == figure_kind::time || found.kind == figure_kind::date) {
                edge = edge_of(layout, figures, members, index, near);
            }
            if (found.kind != figure_kind::money) {
                label.erase(fmt::format("#{}{}", found.value, found.unit));
            }
        }
    }
}

}  // namespace

term_set terms_in(const lexicon& words, std::string_view text) {
    return text_layout(words, text, scan_figures(words, text)).all_terms_in({0, text.size()});
}

std::vector<subject> subjects_of(const lexicon& words, std::string_view text,
                                 std::span<const figure> figures) {
    std::vector<subject> subjects(figures.size());
    const text_layout layout(words, text, figures);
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
