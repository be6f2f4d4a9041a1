#pragma once

#include <string>
#include <string_view>

namespace countersign {

// One character's form for matching: compatibility forms and case folded, accents and nuktas dropped,
// any script's digits in ASCII, traditional Chinese simplified, and invisible characters empty.
std::string_view fold_character(char32_t character);

std::string fold(std::string_view text);

// Folded words with one space between and around them. Digits, symbols and runs of Chinese stand apart
// from letters; punctuation goes, and so do spaces inside Chinese.
std::string fold_to_words(std::string_view text);

// A pattern whose literal text is folded like the text that it will match. ASCII is left alone.
std::string fold_pattern(std::string_view pattern);

}  // namespace countersign
