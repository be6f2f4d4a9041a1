#include "core/writing/subject.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/guard/scanner.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

std::string folded_without(std::span<const figure> figures, std::string_view text) {
    std::string rest(text);
    for (const auto& found : figures) {
        rest.replace(found.begin, found.end - found.begin, found.end - found.begin, ' ');
    }
    return fold(rest);
}

// Whether it names a thing itself, in two words or three Chinese characters.
bool stands_alone(const lexicon& words, std::string_view text) {
    constexpr int han_weight = 2;
    constexpr int word_weight = 3;
    const auto folded = folded_without(scan_figures(words, text), text);
    const auto tokens = tokenize(folded);
    int weight = 0;
    for (std::size_t at = 0; at < tokens.size();) {
        std::size_t end = 0;
        for (const auto list : {word_list::stop_words, word_list::price_words, word_list::selling_words}) {
            end = std::max(end, words.words(list).longest_at(tokens, at).end);
        }
        if (end == 0 && tokens[at].type != token_type::mark) {
            weight += tokens[at].type == token_type::han ? han_weight : word_weight;
        }
        at = std::max(at + 1, end);
    }
    return weight >= 2 * word_weight && !words.words(word_list::pronouns).longest_at(tokens, 0);
}

}  // namespace

std::set<std::string> subject_of(const lexicon& words, std::string_view text) {
    const auto figures = scan_figures(words, text);
    std::set<std::string> subject;
    for (const auto& found : figures) {
        if (found.kind == figure_kind::quantity || found.kind == figure_kind::weight) {
            subject.insert(fmt::format("#{}{}", found.value, found.unit));
        }
    }
    const auto folded = folded_without(figures, text);
    const auto tokens = tokenize(folded);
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

std::string_view statement_around(const lexicon& words, std::string_view text,
                                  std::span<const std::string_view> sentences, std::size_t index) {
    auto first = index;
    auto last = index;
    const auto so_far = [&] { return std::string_view(sentences[first].begin(), sentences[last].end()); };
    const auto shares_paragraph_with_next = [&](std::size_t at) {
        return at + 1 < sentences.size() &&
               std::count(sentences[at].end(), sentences[at + 1].begin(), '\n') < 2;
    };
    // In a list, a line's name may stand above it or below.
    if (!ends_sentence(sentences[index]) && text.find('\n') < text.find_last_not_of(" \r\n") &&
        !stands_alone(words, so_far())) {
        for (; first > 0 && shares_paragraph_with_next(first - 1); --first) {
        }
        for (; shares_paragraph_with_next(last); ++last) {
        }
    }
    while (first > 0 && !stands_alone(words, so_far())) {
        --first;
    }
    // Such as "Now ₹48,500." or "Until 5 March."
    while (last + 1 < sentences.size() && !scan_figures(words, sentences[last + 1]).empty() &&
           !stands_alone(words, sentences[last + 1])) {
        ++last;
    }
    return so_far();
}

bool ends_sentence(std::string_view text) {
    static const RE2 stop("[.!?。！？।]$");
    return RE2::PartialMatch(text, stop);
}

}  // namespace countersign
