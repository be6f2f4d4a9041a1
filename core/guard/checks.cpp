#include "core/guard/checks.hpp"

#include <set>

#include "core/guard/contacts.hpp"
#include "core/guard/scanner.hpp"
#include "core/text/tokenized_text.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

struct analysed : tokenized_text {
    explicit analysed(std::string_view written) : tokenized_text(written), original(written) {}

    std::string written(std::size_t first, std::size_t end) const {
        const auto [begin, stop] = span_of(first, end);
        return std::string(original.substr(begin, stop - begin));
    }

    void add_each(const phrase_set& phrases, finding_kind kind, std::vector<finding>& findings) const {
        phrases.for_each_in(
            tokens, [&](std::size_t at, auto found) { findings.push_back({kind, written(at, found.end)}); });
    }

    std::string_view original;
};

std::string text_of(std::string_view text, const auto& span) {
    return std::string(text.substr(span.begin, span.end - span.begin));
}

// What a set of sources vouches for.
struct support {
    void add(const lexicon& words, const source& given) {
        const auto text = given.title + "\n\n" + given.text;
        const auto found = scan_contacts(text);
        for (const auto& one : found) {
            contacts.insert(one.key);
        }
        for (auto& one : figures_outside(found, scan_figures(words, text))) {
            figures.push_back(std::move(one));
        }
    }

    bool gives(const figure& stated) const {
        return std::any_of(figures.begin(), figures.end(),
                           [&](const figure& given) { return stated.is_supported_by(given); });
    }

    std::vector<figure> figures;
    std::set<std::string> contacts;
};

void check_figures(const shop& business, std::string_view text, std::span<const source> sources,
                   std::vector<finding>& findings) {
    support facts;
    for (const auto& given : sources) {
        if (given.type == source_type::fact) {
            facts.add(*business.lexicon, given);
        }
    }
    const auto contacts = scan_contacts(text);
    for (const auto& found : figures_outside(contacts, scan_figures(*business.lexicon, text))) {
        if (found.states_price() || found.looks_like_price) {
            findings.push_back({finding_kind::price, text_of(text, found)});
        } else if (found.kind == figure_kind::weight && !business.style->allow_sourced_weights) {
            findings.push_back({finding_kind::weight, text_of(text, found)});
        } else if (!facts.gives(found)) {
            findings.push_back({finding_kind::unsupported_figure, text_of(text, found)});
        }
    }
    for (const auto& found : contacts) {
        if (!facts.contacts.contains(found.key)) {
            findings.push_back({finding_kind::unsupported_contact, text_of(text, found)});
        }
    }
}

bool claims_stock(const lexicon& words, const analysed& sentence) {
    bool claimed = false;
    std::size_t clause = 0;
    // "No problem, it is in stock": a denial counts only in the claim's own clause.
    for (std::size_t at = 0; at <= sentence.tokens.size(); ++at) {
        if (at == sentence.tokens.size() || sentence.tokens[at].type == token_type::mark) {
            const auto tokens = std::span(sentence.tokens).subspan(clause, at - clause);
            claimed = claimed || (words.words(word_list::stock_claims).occurs_in(tokens) &&
                                  !words.words(word_list::negations).occurs_in(tokens));
            clause = at + 1;
        }
    }
    return claimed;
}

std::set<std::string> item_words(const lexicon& words, const analysed& text) {
    std::set<std::string> items;
    for (std::size_t at = 0; at < text.tokens.size();) {
        const auto skipped = std::max(words.words(word_list::stock_claims).longest_at(text.tokens, at).end,
                                      words.words(word_list::stop_words).longest_at(text.tokens, at).end);
        if (auto word = text.tokens[at].text; skipped <= at && text.tokens[at].type != token_type::mark) {
            items.emplace(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0)));
        }
        at = std::max(at + 1, skipped);
    }
    return items;
}

bool stock_is_confirmed(const lexicon& words, const std::set<std::string>& items,
                        std::span<const source> sources) {
    for (const auto& given : sources) {
        for (const auto sentence :
             split_sentences(given.type == source_type::fact ? given.text : std::string_view())) {
            if (const analysed stated(sentence); claims_stock(words, stated)) {
                auto named = item_words(words, stated);
                named.merge(item_words(words, analysed(given.title)));
                if (!items.empty() && std::includes(named.begin(), named.end(), items.begin(), items.end())) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool copies_internal_text(std::string_view sentence, std::span<const source> sources) {
    constexpr std::size_t shortest_copy = 24;
    const auto words = trim(fold_to_words(sentence));
    const auto appears_in = [&](bool internal) {
        return std::any_of(sources.begin(), sources.end(), [&](const source& given) {
            return given.is_internal() == internal &&
                   fold_to_words(given.text).find(words) != std::string::npos;
        });
    };
    return reading_length(words) >= shortest_copy && appears_in(true) && !appears_in(false);
}

}  // namespace

std::vector<finding> find_banned_words(const shop& business, std::string_view text) {
    std::vector<finding> findings;
    analysed(text).add_each(*business.blocklist, finding_kind::banned_word, findings);
    return findings;
}

std::vector<finding> check_generated(const shop& business, std::string_view text,
                                     std::span<const source> sources, std::string_view question) {
    const auto& words = *business.lexicon;
    auto findings = find_banned_words(business, text);
    check_figures(business, text, sources, findings);
    const analysed whole(text);
    whole.add_each(words.words(word_list::offer_claims), finding_kind::offer, findings);
    words.words(word_list::time_promises).for_each_in(whole.tokens, [&](std::size_t at, auto found) {
        const auto promised = fold_to_words(whole.written(at, found.end));
        if (std::none_of(sources.begin(), sources.end(), [&](const source& given) {
                return given.type == source_type::fact &&
                       fold_to_words(given.text).find(trim(promised)) != std::string::npos;
            })) {
            findings.push_back({finding_kind::unsupported_figure, whole.written(at, found.end)});
        }
    });
    if (whole.folded.text().find(hidden_amount) != std::string::npos) {
        findings.push_back({finding_kind::hidden_amount, std::string(hidden_amount)});
    }
    for (const auto sentence : split_sentences(text)) {
        if (business.classifier->is_foreign(sentence)) {
            findings.push_back({finding_kind::foreign_language, std::string(sentence)});
        }
        if (copies_internal_text(sentence, sources)) {
            findings.push_back({finding_kind::internal_text, std::string(sentence)});
        }
        const analysed stated(sentence);
        // "A colleague will confirm the price" says nothing about it.
        if (!has_finding(findings, finding_kind::price) &&
            !words.words(word_list::deferrals).occurs_in(stated.tokens)) {
            stated.add_each(words.words(word_list::price_talk), finding_kind::offer, findings);
        }
        if (claims_stock(words, stated)) {
            // "Yes, it is in stock" is about what the customer named.
            const auto items = item_words(words, stated);
            if (!stock_is_confirmed(words, items.empty() ? item_words(words, analysed(question)) : items,
                                    sources)) {
                findings.push_back({finding_kind::stock_claim, std::string(sentence)});
            }
        }
    }
    return findings;
}

std::vector<traced_figure> trace_figures(const shop& business, std::string_view text,
                                         std::span<const source> sources) {
    auto figures = scan_figures(*business.lexicon, text);
    if (figures.empty()) {
        return {};
    }
    std::vector<support> given(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (!sources[index].is_internal()) {
            given[index].add(*business.lexicon, sources[index]);
        }
    }
    auto sourced_contacts = scan_contacts(text);
    std::erase_if(sourced_contacts, [&](const contact& one) {
        return std::none_of(given.begin(), given.end(),
                            [&](const support& known) { return known.contacts.contains(one.key); });
    });
    std::vector<traced_figure> traced;
    for (const auto& found : figures_outside(sourced_contacts, std::move(figures))) {
        const auto giver = std::find_if(given.begin(), given.end(),
                                        [&](const support& known) { return known.gives(found); });
        traced.push_back(
            {found, giver == given.end() ? std::nullopt : std::optional<std::size_t>(giver - given.begin())});
    }
    return traced;
}

std::vector<finding> find_unsourced_figures(const shop& business, std::string_view text,
                                            std::span<const source> sources) {
    std::vector<finding> findings;
    for (const auto& [found, source] : trace_figures(business, text, sources)) {
        if (!source) {
            findings.push_back(
                {found.states_price() ? finding_kind::unsourced_money : finding_kind::unsourced_figure,
                 text_of(text, found)});
        }
    }
    return findings;
}

bool states_price(const shop& business, std::string_view text) {
    const auto figures = scan_figures(*business.lexicon, text);
    return std::any_of(figures.begin(), figures.end(), std::mem_fn(&figure::states_price));
}

std::vector<source> sources_of_figures(const shop& business, std::string_view text,
                                       std::vector<source> candidates) {
    const auto unsourced = find_unsourced_figures(business, text, {}).size();
    std::erase_if(candidates, [&](const source& one) {
        return find_unsourced_figures(business, text, {&one, 1}).size() == unsourced;
    });
    return candidates;
}

bool is_high_risk(const shop& business, std::string_view text) {
    return business.lexicon->words(word_list::risk_words).occurs_in(analysed(text).tokens) ||
           !scan_figures(*business.lexicon, text).empty();
}

}  // namespace countersign
