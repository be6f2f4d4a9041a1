#include "core/text/unicode.hpp"

#include <unicode/errorcode.h>
#include <unicode/uchar.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <re2/re2.h>
#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <span>

#include "config/edit_distance.hpp"

namespace countersign {
namespace {

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    for_each_character(text, [&](char32_t character, std::size_t, std::size_t) { characters += character; });
    return characters;
}

std::set<std::u32string> triples_of(std::string_view text) {
    const auto characters = characters_of(text);
    std::set<std::u32string> triples{characters.substr(0, 3)};
    for (std::size_t at = 1; at + 3 <= characters.size(); ++at) {
        triples.insert(characters.substr(at, 3));
    }
    return triples;
}

}  // namespace

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for_each_character(text, [&](char32_t, std::size_t, std::size_t) { ++count; });
    return count;
}

std::string first_characters(std::string_view text, std::size_t count) {
    constexpr std::size_t max_bytes_each = 4;
    std::size_t size = 0;
    std::size_t seen = 0;
    for_each_character(text.substr(0, count * max_bytes_each),
                       [&](char32_t, std::size_t, std::size_t end) { size = seen++ < count ? end : size; });
    return std::string(text.substr(0, size));
}

char32_t first_character(std::string_view text) {
    char32_t first = 0;
    for_each_character(text.substr(0, 4), [&](char32_t character, std::size_t begin, std::size_t) {
        first = begin == 0 ? character : first;
    });
    return first;
}

bool is_letter(char32_t character) {
    return (character >= 'a' && character <= 'z') ||
           (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

std::string trim(std::string_view text) {
    std::size_t first = text.size();
    std::size_t last = text.size();
    for_each_character(text, [&](char32_t character, std::size_t begin, std::size_t end) {
        if (!u_isUWhiteSpace(static_cast<UChar32>(character)) && character != U'\xFEFF') {
            first = std::min(first, begin);
            last = end;
        }
    });
    return std::string(text.substr(first, last - first));
}

std::string to_valid_utf8(std::string_view text) {
    std::string valid;
    return icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
}

std::string decode_text_file(const text_file& file) {
    // Left to choose among them all, ICU can take a short Chinese file for Hebrew.
    static const std::set<std::string_view> expected{"UTF-8", "UTF-16LE",   "UTF-16BE",    "GB18030",
                                                     "Big5",  "ISO-8859-1", "windows-1252"};
    // Its detector needs some length to judge by.
    auto sample = file.content;
    while (!sample.empty() && sample.size() < 4096) {
        sample += file.content;
    }
    icu::ErrorCode status;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), status);
    int count = 0;
    const auto* const* matches = ucsdet_detectAll(detector.getAlias(), &count, status);
    const auto* const* best = std::find_if(matches, matches + count, [&](const auto* match) {
        const std::string_view name = ucsdet_getName(match, status);
        return expected.contains(name) &&
               (!name.starts_with("UTF-16") ||
                file.content.find_first_of(std::string_view("\0\xFF", 2)) != std::string::npos);
    });
    const std::string charset = best == matches + count ? "UTF-8" : ucsdet_getName(*best, status);
    std::string text;
    icu::UnicodeString(file.content.data(), static_cast<int>(file.content.size()), charset.c_str())
        .toUTF8String(text);
    static const RE2 garbled(
        R"(\x{FFFD}|[\x{80}-\x{FF}]{4}|[\x{A1}-\x{BF}]{2}|[a-z][\x{C0}-\x{DE}][a-z]|\p{Co})"
        R"(|(?:^|[^A-Za-z\x{A1}-\x{FF}])[\x{A1}-\x{FF}]{2}(?:[^A-Za-z\x{A1}-\x{FF}]|$))");
    if (re2::StringPiece found;
        text != file.content && garbled.Match(text, 0, text.size(), RE2::UNANCHORED, &found, 1)) {
        throw input_error(file.name, std::count(text.c_str(), found.data(), '\n') + 1,
                          "the encoding cannot be told for sure; save the file as UTF-8");
    }
    boost::erase_all(text, "\uFEFF");
    boost::replace_all(text, "\r\n", "\n");
    boost::replace_all(text, "\r", "\n");
    return text;
}

bool is_han(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    return character >= U'\x2E80' &&
           uscript_getScript(static_cast<UChar32>(character), &status) == USCRIPT_HAN;
}

std::size_t characters_changed(std::string_view before, std::string_view after) {
    const auto left = characters_of(before);
    const auto right = characters_of(after);
    const auto [left_rest, right_rest] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    const auto [left_end, right_end] = std::mismatch(left.rbegin(), std::reverse_iterator(left_rest),
                                                     right.rbegin(), std::reverse_iterator(right_rest));
    return edit_distance(std::span(left_rest, left_end.base()), std::span(right_rest, right_end.base()));
}

double overlap_of(std::string_view original, std::string_view text) {
    const auto theirs = triples_of(original);
    const auto ours = triples_of(text);
    const auto shared =
        std::count_if(ours.begin(), ours.end(), [&](const auto& one) { return theirs.contains(one); });
    const auto fewer = std::min(theirs.size(), ours.size());
    return fewer == 0 ? 1 : static_cast<double>(shared) / static_cast<double>(fewer);
}

}  // namespace countersign
