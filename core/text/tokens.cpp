#include "core/text/tokens.hpp"

#include <unicode/uchar.h>

#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

bool digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::size_t end_of_digits(std::string_view text, std::size_t at) {
    for (;;) {
        while (digit_at(text, at)) {
            ++at;
        }
        // A number wrapped over two lines is still one, but a line that starts "2." begins a list item.
        const auto next = text.find_first_not_of(",.:/\n_", at);
        const bool list_item = next < text.size() && text[next - 1] == '\n' && next + 2 < text.size() &&
                               text[next + 2] == ' ' && (text[next + 1] == '.' || text[next + 1] == ')');
        const bool wrapped = next == at + 2 && text[at] == ',' && text[at + 1] == '\n';
        if (!digit_at(text, next) || list_item || (next != at + 1 && !wrapped)) {
            return at;
        }
        at = next;
    }
}

bool is_dropped(char32_t character) {
    constexpr auto enclosing = U_GC_PS_MASK | U_GC_PE_MASK | U_GC_PI_MASK | U_GC_PF_MASK | U_GC_PD_MASK;
    return std::u32string_view(U" *_~`'\"<>").find(character) != std::u32string_view::npos ||
           (U_GET_GC_MASK(static_cast<UChar32>(character)) & enclosing) != 0;
}

}  // namespace

folded_text::folded_text(std::string_view original) {
    text_.reserve(original.size());
    origins_.reserve(original.size());
    for_each_character(original, [&](char32_t character, std::size_t begin, std::size_t end) {
        text_ += fold_character(character);
        origins_.resize(text_.size(), {begin, end});
    });
}

std::pair<std::size_t, std::size_t> folded_text::original_span(std::size_t begin, std::size_t end) const {
    return {origins_[begin].first, origins_[end - 1].second};
}

std::vector<token> tokenize(std::string_view folded) {
    std::vector<token> tokens;
    tokens.reserve(folded.size() / 3 + 1);
    std::size_t taken_until = 0;
    for_each_character(folded, [&](char32_t character, std::size_t begin, std::size_t end) {
        if (begin < taken_until) {
            return;
        }
        const bool glued = !tokens.empty() && begin == taken_until;
        auto type = token_type::mark;
        if (digit_at(folded, begin)) {
            type = token_type::digits;
            end = end_of_digits(folded, begin);
        } else if (is_han(character)) {
            type = token_type::han;
        } else if (is_letter(character)) {
            type = token_type::word;
        } else if (is_dropped(character)) {
            const bool is_dash =
                character == '~' || u_charType(static_cast<UChar32>(character)) == U_DASH_PUNCTUATION;
            if (!is_dash || tokens.empty() || tokens.back().type != token_type::digits ||
                !(digit_at(folded, end) || digit_at(folded, end + 1))) {
                return;
            }
        }
        if (glued && type == token_type::word && tokens.back().type == token_type::word) {
            tokens.back().text = {tokens.back().text.data(), tokens.back().text.size() + end - begin};
        } else {
            tokens.push_back({type, folded.substr(begin, end - begin), glued});
        }
        taken_until = end;
    });
    return tokens;
}

std::string stem_of(std::string_view word) {
    constexpr std::size_t shortest_stem = 3;
    for (const std::string_view ending : {"ing", "ies", "ed", "es", "s", "e", "y"}) {
        if (word.ends_with(ending) && word.size() >= ending.size() + shortest_stem) {
            word.remove_suffix(ending.size());
            break;
        }
    }
    word.remove_suffix(
        word.size() > shortest_stem && word.back() == word[word.size() - 2] && word.back() > 0 ? 1 : 0);
    return first_characters(word, 6);
}

std::vector<std::string_view> split_sentences(std::string_view text) {
    std::vector<std::string_view> sentences;
    std::size_t start = 0;
    const auto close = [&](std::size_t end) {
        const auto piece = text.substr(start, end - start);
        if (const auto first = piece.find_first_not_of(" \t\r\n"); first != std::string_view::npos) {
            sentences.push_back(piece.substr(first, piece.find_last_not_of(" \t\r\n") + 1 - first));
        }
        start = end;
    };
    const auto ends_abbreviation = [&](std::size_t dot) {
        const auto length = std::min<std::size_t>(dot - start, 7);
        const auto tail = text.substr(dot - length, length);
        const auto word = fold(tail.substr(tail.find_last_of(" .(") + 1));
        return word.size() == 1 || word == "rs" || word == "no" || word == "mr" || word == "dr" ||
               word == "st" || word == "रु";
    };
    for_each_character(text, [&](char32_t character, std::size_t begin, std::size_t end) {
        const bool before_space = end == text.size() || text[end] == ' ';
        if (std::u32string_view(U"\n。！？।").find(character) != std::u32string_view::npos ||
            (before_space &&
             (character == '!' || character == '?' || (character == '.' && !ends_abbreviation(begin))))) {
            close(end);
        }
    });
    close(text.size());
    return sentences;
}

std::pair<std::size_t, std::size_t> folded_text::original_span(std::span<const token> run) const {
    return original_span(run.front().text.begin() - text_.data(), run.back().text.end() - text_.data());
}

}  // namespace countersign
