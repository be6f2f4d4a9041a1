#include "core/text/language.hpp"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <cstdio>

// Needs <cstdio> before it.
#include <cld2/public/compact_lang_det.h>
#include <array>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

int script_of(std::string_view word) {
    UErrorCode status = U_ZERO_ERROR;
    return uscript_getScript(static_cast<UChar32>(first_character(word)), &status);
}

std::string likeliest_language(std::string_view text) {
    constexpr std::size_t sample_characters = 1000;
    const auto sample = to_valid_utf8(first_characters(text, sample_characters));
    const CLD2::CLDHints hints{nullptr, nullptr, 0, CLD2::UNKNOWN_LANGUAGE};
    std::array<CLD2::Language, 3> languages{};
    std::array<int, 3> percents{};
    std::array<double, 3> scores{};
    int text_bytes = 0;
    int valid_bytes = 0;
    bool reliable = false;
    const auto found = CLD2::ExtDetectLanguageSummaryCheckUTF8(
        sample.data(), static_cast<int>(sample.size()), true, &hints, CLD2::kCLDFlagBestEffort,
        languages.data(), percents.data(), scores.data(), nullptr, &text_bytes, &reliable, &valid_bytes);
    return found == CLD2::UNKNOWN_LANGUAGE ? "" : CLD2::LanguageCode(found);
}

}  // namespace

language_detector::language_detector(const std::vector<language_pack>& packs) {
    for (const auto& pack : packs) {
        profiles_.push_back({pack.code,
                             u_getPropertyValueEnum(UCHAR_SCRIPT, pack.script.c_str()),
                             {pack.markers.begin(), pack.markers.end()}});
    }
}

std::string language_detector::detect(std::string_view words) const {
    std::vector<std::size_t> scores(profiles_.size());
    for_each_word(words, [&](std::string_view word) {
        const auto script = script_of(word);
        // Latin words are borrowed into every script's chat, so they say the least.
        const std::size_t weight =
            script == USCRIPT_LATIN ? 1 : 3 * (script == USCRIPT_HAN ? count_characters(word) : 1);
        for (std::size_t index = 0; index < profiles_.size(); ++index) {
            if (profiles_[index].script == script) {
                scores[index] += weight + (profiles_[index].markers.contains(word) ? 1 : 0);
            }
        }
    });
    const auto best = std::max_element(scores.begin(), scores.end());
    return *best == 0 ? std::string() : profiles_[best - scores.begin()].code;
}

bool language_detector::lacks_pack(std::string_view text, std::string_view words) const {
    bool unknown_script = false;
    std::size_t spelt = 0;
    std::size_t markers = 0;
    for_each_word(words, [&](std::string_view word) {
        if (is_letter(first_character(word)) && !is_han(first_character(word))) {
            const auto script = script_of(word);
            ++spelt;
            unknown_script =
                unknown_script || (script > USCRIPT_INHERITED && count_characters(word) > 1 &&
                                   std::none_of(profiles_.begin(), profiles_.end(),
                                                [&](const profile& one) { return one.script == script; }));
            markers += std::any_of(profiles_.begin(), profiles_.end(),
                                   [&](const profile& one) { return one.markers.contains(word); })
                           ? 1
                           : 0;
        }
    });
    // No detector knows romanised Hindi, so a pack's own markers speak first.
    if (unknown_script || spelt < 3 || markers * 4 > spelt) {
        return unknown_script;
    }
    const auto code = likeliest_language(text);
    return !code.empty() && std::none_of(profiles_.begin(), profiles_.end(), [&](const profile& one) {
        return code.substr(0, code.find('-')) == one.code;
    });
}

}  // namespace countersign
