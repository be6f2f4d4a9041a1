#pragma once

#include <unicode/utf8.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace countersign {

// Calls `visit(code_point, begin, end)` with byte offsets. Invalid bytes read as U+FFFD.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::size_t at = 0; at < text.size();) {
        const auto begin = at;
        UChar32 character = 0;
        U8_NEXT_OR_FFFD(data, at, text.size(), character);
        visit(static_cast<char32_t>(character), begin, at);
    }
}

std::size_t count_characters(std::string_view text);
std::string first_characters(std::string_view text, std::size_t count);
std::string to_valid_utf8(std::string_view text);

// Decodes a file by its byte order mark, else as UTF-8. Throws input_error at the first invalid byte.
std::string decode_text_file(std::string_view name, std::string_view content);

bool is_han(char32_t character);

// How many characters lie outside the texts' common beginning and end.
std::size_t changed_span(std::string_view before, std::string_view after);

}  // namespace countersign
