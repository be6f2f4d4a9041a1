#include "core/text/unicode.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>

#include "config/files.hpp"

namespace countersign {

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for_each_character(text, [&](char32_t, std::size_t, std::size_t) { ++count; });
    return count;
}

std::string first_characters(std::string_view text, std::size_t count) {
    std::size_t size = 0;
    U8_FWD_N(reinterpret_cast<const std::uint8_t*>(text.data()), size, text.size(), static_cast<int>(count));
    return std::string(text.substr(0, size));
}

std::string to_valid_utf8(std::string_view text) {
    std::string valid;
    return icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
}

std::string decode_text_file(std::string_view name, std::string_view content) {
    UErrorCode status = U_ZERO_ERROR;
    int mark_size = 0;
    const auto size = static_cast<int>(content.size());
    const char* charset = ucnv_detectUnicodeSignature(content.data(), size, &mark_size, &status);
    const icu::UnicodeString decoded(content.data() + mark_size, size - mark_size,
                                     charset ? charset : "UTF-8");
    if (const auto invalid = decoded.indexOf(u'\xFFFD'); invalid >= 0) {
        const auto line = std::count(decoded.getBuffer(), decoded.getBuffer() + invalid, u'\n') + 1;
        throw input_error(name, line, "not UTF-8 text; save the file as UTF-8");
    }
    std::string text;
    return icu::UnicodeString(decoded)
        .findAndReplace("\r\n", "\n")
        .findAndReplace("\r", "\n")
        .toUTF8String(text);
}

bool is_han(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    return character >= U'\x2E80' &&
           uscript_getScript(static_cast<UChar32>(character), &status) == USCRIPT_HAN;
}

std::size_t changed_span(std::string_view before, std::string_view after) {
    const auto decode = [](std::string_view text) {
        std::u32string characters;
        for_each_character(text,
                           [&](char32_t character, std::size_t, std::size_t) { characters += character; });
        return characters;
    };
    const auto left = decode(before);
    const auto right = decode(after);
    const auto [left_rest, right_rest] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    const auto [left_end, right_end] = std::mismatch(left.rbegin(), std::reverse_iterator(left_rest),
                                                     right.rbegin(), std::reverse_iterator(right_rest));
    return std::max(left_end.base() - left_rest, right_end.base() - right_rest);
}

}  // namespace countersign
