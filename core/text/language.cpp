#include "core/text/language.hpp"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

int script_of(std::string_view word) {
    UChar32 first = 0;
    U8_GET_UNSAFE(reinterpret_cast<const std::uint8_t*>(word.data()), 0, first);
    UErrorCode status = U_ZERO_ERROR;
    return uscript_getScript(first, &status);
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

}  // namespace countersign
