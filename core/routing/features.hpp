#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/text/unicode.hpp"

namespace countersign {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t part) {
    hash = (hash ^ part) * 0x9E3779B97F4A7C15ULL;
    return hash ^ (hash >> 29U);
}

// Walks the output of `fold_to_words`. Calls `on_feature(hash)` for its character n-grams, words and
// pairs of words, and `on_word(hash, is_han)` after each word. A Chinese character counts as a word.
template <class OnFeature, class OnWord>
void for_each_feature(std::string_view words, OnFeature on_feature, OnWord on_word) {
    constexpr std::size_t longest_gram = 5;
    constexpr std::size_t longest_han_gram = 3;
    constexpr std::uint64_t word_seed = 1;
    constexpr std::uint64_t pair_seed = 2;
    std::array<char32_t, longest_gram> recent{};
    std::uint64_t word = word_seed;
    std::uint64_t previous_word = 0;
    std::uint64_t word_before_that = 0;
    const auto end_word = [&](bool han) {
        if (!han) {
            on_feature(word);
            on_feature(mix_hash(mix_hash(pair_seed, previous_word), word));
        }
        on_feature(mix_hash(mix_hash(pair_seed + 1, word_before_that), word));
        on_word(word, han);
        word_before_that = std::exchange(previous_word, std::exchange(word, word_seed));
    };
    for_each_character(words, [&](char32_t character, std::size_t, std::size_t) {
        // Which digit does not matter, but a round number does.
        character = character >= '1' && character <= '9' ? U'9' : character;
        std::shift_right(recent.begin(), recent.end(), 1);
        recent[0] = character;
        const bool han = is_han(character);
        std::uint64_t gram = 0;
        for (std::size_t size = 1; size <= (han ? longest_han_gram : longest_gram) && recent[size - 1] != 0;
             ++size) {
            gram = mix_hash(gram + size, recent[size - 1]);
            if (han || size > 2 || (size == 2 && recent[1] > 0x7F)) {
                on_feature(gram);
            }
        }
        if (character != ' ') {
            word = mix_hash(word, character);
        }
        if (han || (character == ' ' && word != word_seed)) {
            end_word(han);
        }
    });
}

}  // namespace countersign
