#pragma once

#include <unicode/utf8.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "config/files.hpp"

namespace countersign {

// Calls `visit(code_point, begin, end)` with byte offsets. Invalid bytes read as U+FFFD.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::size_t at = 0; at < text.size();) {
        const auto begin = at;
        UChar32 character = 0;
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): ICU's macro
        U8_NEXT_OR_FFFD(data, at, text.size(), character);
        visit(static_cast<char32_t>(character), begin, at);
    }
}

std::size_t count_characters(std::string_view text);
std::string first_characters(std::string_view text, std::size_t count);
std::string to_valid_utf8(std::string_view text);

// A file's text as UTF-8 with plain line feeds, in whichever encoding ICU finds it to be.
// Throws input_error if that gives nonsense.
std::string decode_text_file(const text_file& file);

char32_t first_character(std::string_view text);
bool is_letter(char32_t character);

// Without white space of any kind at either end.
std::string trim(std::string_view text);

// Calls `visit(line_number, line)` for each line that is not blank, trimmed.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
    for (std::size_t begin = 0, number = 1; begin < text.size(); ++number) {
        const auto end = std::min(text.find('\n', begin), text.size());
        if (const auto line = trim(text.substr(begin, end - begin)); !line.empty()) {
            visit(number, std::string_view(line));
        }
        begin = end + 1;
    }
}

bool is_han(char32_t character);

// By edit distance.
std::size_t characters_changed(std::string_view before, std::string_view after);

// The share of the shorter one's runs of three characters that both hold.
double overlap_of(std::string_view original, std::string_view text);

}  // namespace countersign
