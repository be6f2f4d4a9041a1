#pragma once

#include <set>

#include "core/guard/lexicon.hpp"

namespace countersign {

// Words, and pairs of Chinese characters, that say what a text's figures are about.
std::set<std::string> subject_of(const lexicon& words, std::string_view text);

// For each figure, the subject of its sentence, or of the nearest part of a long one.
std::vector<std::set<std::string>> subjects_of(const lexicon& words, std::string_view text,
                                               std::span<const figure> figures);

// A figure in a subject, such as 22k, tells two kinds of a thing apart, but names no thing.
inline bool names_a_thing(const std::string& term) { return !term.starts_with('#'); }

// The least of `text` around one of its sentences that keeps that sentence's amounts with what they are for.
std::string_view statement_around(const lexicon& words, std::string_view text,
                                  std::span<const std::string_view> sentences, std::size_t index);

bool ends_sentence(std::string_view text);

}  // namespace countersign
