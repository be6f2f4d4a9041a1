#include "core/guard/scanner.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/guard/figure_reader.hpp"

namespace countersign {
namespace {

bool ends_sentence(std::span<const token> tokens, std::size_t at) {
    const auto text = tokens[at].text;
    if (text == ".") {
        // Not after an abbreviation such as "no." or "approx.".
        return at == 0 || tokens[at - 1].type != token_type::word ||
               (tokens[at - 1].text.size() > 2 && tokens[at - 1].text != "approx");
    }
    return text == "\n" || text == "!" || text == "。" || text == "।";
}

// For each token, whether its sentence, its table column or the heading of its list speaks of price.
std::vector<bool> price_contexts(const lexicon& words, std::span<const token> tokens) {
    std::vector<bool> about_price(tokens.size());
    words.words(word_list::price_words).for_each_in(tokens, [&](std::size_t at, auto) {
        about_price[at] = true;
    });

    std::set<std::size_t> price_columns;
    bool under_heading = false;
    bool mentioned = false;
    bool has_digits = false;
    std::size_t column = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool line_ends = tokens[at].text == "\n";
        if (about_price[at]) {
            mentioned = true;
            price_columns.insert(column);
        }
        has_digits = has_digits || tokens[at].type == token_type::digits;
        column += tokens[at].text == "|" ? 1 : 0;
        about_price[at] = column > 0 ? price_columns.contains(column) : under_heading;
        if (at + 1 < tokens.size() && (!ends_sentence(tokens, at) || (column > 0 && !line_ends))) {
            continue;
        }
        if (mentioned) {
            std::fill(about_price.begin() + static_cast<std::ptrdiff_t>(start),
                      about_price.begin() + static_cast<std::ptrdiff_t>(at) + 1, true);
        }
        // "Prices:" or "Price list" on a line of its own governs what follows.
        under_heading = under_heading || (mentioned && line_ends && column == 0 && !has_digits && at > start);
        if (line_ends && column == 0) {
            price_columns.clear();
        }
        mentioned = has_digits = false;
        column = 0;
        start = at + 1;
    }
    return about_price;
}

class text_scanner {
public:
    text_scanner(const lexicon& words, std::string_view text)
        : words_(words), folded_(text), tokens_(tokenize(folded_.text())) {}

    std::vector<figure> scan() {
        read_figures();
        apply_price_contexts();
        for (auto& found : figures_) {
            std::tie(found.begin, found.end) = folded_span(found.begin, found.end);
            found.end += folded_.text().compare(found.end - 1, 2, "/-") == 0 ? 1 : 0;
        }
        add_offers();
        for (auto& found : figures_) {
            std::tie(found.begin, found.end) = folded_.original_span(found.begin, found.end);
        }
        return std::move(figures_);
    }

private:
    std::pair<std::size_t, std::size_t> folded_span(std::size_t first, std::size_t end) const {
        const auto* base = folded_.text().data();
        return {tokens_[first].text.data() - base,
                tokens_[end - 1].text.data() + tokens_[end - 1].text.size() - base};
    }

    void read_figures() {
        const figure_reader reader(words_, tokens_);
        for (std::size_t at = 0; at < tokens_.size();) {
            auto found = reader.read(at);
            const auto idiom = words_.words(word_list::idioms).longest_at(tokens_, at);
            if (idiom && (!found || found->end <= idiom.end)) {
                idioms_.push_back(folded_span(at, idiom.end));
                at = idiom.end;
            } else if (found) {
                at = found->end;
                figures_.push_back(std::move(*found));
            } else if (tokens_[at++].type == token_type::digits) {
                figures_.push_back({.begin = at - 1, .end = at, .unit = std::string(tokens_[at - 1].text)});
            }
        }
    }

    // Three digits or more that count nothing and are not labelled as a size, a code or a year.
    bool looks_like_price(const figure& found) const {
        constexpr std::size_t label_reach = 3;
        const auto from = found.begin - std::min(found.begin, label_reach);
        const bool labelled = words_.words(word_list::number_labels)
                                  .occurs_in(std::span(tokens_).subspan(from, found.begin - from)) ||
                              (found.begin > 0 && tokens_[found.begin].glued &&
                               tokens_[found.begin - 1].type == token_type::word);
        const bool counts_something = found.end < tokens_.size() &&
                                      tokens_[found.end].type != token_type::mark &&
                                      !words_.words(word_list::stop_words).longest_at(tokens_, found.end) &&
                                      tokens_[found.end].text != "only" && tokens_[found.end].text != "each";
        const bool grouped = tokens_[found.begin].text.find(',') != std::string_view::npos;
        return !labelled && (grouped || (!counts_something && found.value >= 100 &&
                                         (found.value < 100'000 || std::fmod(found.value, 100) == 0) &&
                                         found.value < 1e8));
    }

    void apply_price_contexts() {
        const auto depends = [](const figure& found) {
            return found.kind == figure_kind::number || found.kind == figure_kind::percent;
        };
        if (std::none_of(figures_.begin(), figures_.end(), depends)) {
            return;
        }
        const auto about_price = price_contexts(words_, tokens_);
        for (auto& found : figures_) {
            found.looks_like_price = found.kind == figure_kind::number && looks_like_price(found);
            const bool taken_off = found.end < tokens_.size() && tokens_[found.end].text == "off";
            if (depends(found) && (about_price[found.begin] || taken_off)) {
                found.is_discount = found.kind == figure_kind::percent;
                found.kind = found.is_discount ? figure_kind::percent : figure_kind::money;
            }
        }
    }

    // An offer takes the place of the figures inside it.
    void add_offers() {
        const auto& text = folded_.text();
        std::vector<figure> merged;
        auto next = figures_.begin();
        auto idiom = idioms_.begin();
        re2::StringPiece match;
        for (std::size_t from = 0;
             words_.offers->Match(text, from, text.size(), RE2::UNANCHORED, &match, 1);) {
            const auto begin = static_cast<std::size_t>(match.data() - text.data());
            from = begin + match.size();
            idiom = std::find_if(idiom, idioms_.end(), [&](const auto& span) { return span.second >= from; });
            for (; next != figures_.end() && next->end <= begin; ++next) {
                merged.push_back(std::move(*next));
            }
            // "Tarnish-free" is no offer.
            const bool in_compound =
                match == "free" && begin > 1 && text[begin - 1] == '-' && text[begin - 2] != ' ';
            if (in_compound || (idiom != idioms_.end() && idiom->first <= begin) ||
                (!merged.empty() && merged.back().end > begin)) {
                continue;
            }
            figure offer{.kind = figure_kind::percent, .begin = begin, .end = from, .is_discount = true};
            for (; next != figures_.end() && next->begin < from; ++next) {
                offer.begin = std::min(offer.begin, next->begin);
                offer.end = std::max(offer.end, next->end);
            }
            offer.unit = text.substr(offer.begin, offer.end - offer.begin);
            merged.push_back(std::move(offer));
        }
        if (!merged.empty()) {
            merged.insert(merged.end(), next, figures_.end());
            figures_ = std::move(merged);
        }
    }

    const lexicon& words_;
    folded_text folded_;
    std::vector<token> tokens_;
    std::vector<figure> figures_;
    std::vector<std::pair<std::size_t, std::size_t>> idioms_;
};

}  // namespace

std::vector<figure> scan_figures(const lexicon& words, std::string_view text) {
    return text_scanner(words, text).scan();
}

std::string mask_amounts(const lexicon& words, std::string_view text, masking extent) {
    return replace_amounts(words, text, extent, hidden_amount);
}

std::string replace_amounts(const lexicon& words, std::string_view text, masking extent,
                            std::string_view stand_in) {
    std::string masked;
    std::size_t copied = 0;
    for (const auto& found : scan_figures(words, text)) {
        // The 200 of a model number such as X200 is no amount.
        const bool in_a_name =
            found.begin > 0 && std::isupper(static_cast<unsigned char>(text[found.begin - 1])) != 0;
        const bool bare =
            (found.kind == figure_kind::number && !in_a_name) || found.kind == figure_kind::percent;
        if (found.begin >= copied && (found.states_price() || found.looks_like_price ||
                                      (bare && extent == masking::prices_and_bare_numbers))) {
            masked.append(text.substr(copied, found.begin - copied)).append(stand_in);
            copied = found.end;
        }
    }
    return masked.append(text.substr(copied));
}

}  // namespace countersign
