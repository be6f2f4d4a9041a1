#pragma once

#include "core/guard/lexicon.hpp"

namespace countersign {

enum class term_type { word, han_pair, model_number };

struct term {
    std::uint64_t hash;
    term_type type;
};

// What lexical search matches on: stems, Chinese characters and their overlapping pairs, and model
// numbers such as X200 whole. Stop words are left out.
std::vector<term> terms_of(const lexicon& words, std::span<const token> tokens);

// Hashes of a word's character n-grams, its edges counting as characters.
void add_grams(std::string_view word, std::size_t shortest, std::size_t longest,
               std::vector<std::uint64_t>& grams);

std::uint64_t hash_of(std::string_view text);

}  // namespace countersign
