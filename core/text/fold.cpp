#include "core/text/fold.hpp"

#include <unicode/errorcode.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr char32_t nukta = U'\x093C';
constexpr char32_t candrabindu = U'\x0901';
constexpr char32_t anusvara = U'\x0902';

void simplify(icu::UnicodeString& text) {
    static const auto simplifier = [] {
        icu::ErrorCode status;
        std::unique_ptr<icu::Transliterator> made(
            icu::Transliterator::createInstance("Hant-Hans", UTRANS_FORWARD, status));
        if (status.isFailure()) {
            throw std::runtime_error("ICU has no table of traditional Chinese characters");
        }
        return made;
    }();
    simplifier->transliterate(text);
}

std::string compute_folding(char32_t character) {
    icu::ErrorCode status;
    auto text =
        icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(static_cast<UChar32>(character), status);
    text = icu::Normalizer2::getNFDInstance(status)->normalize(text, status);
    if (is_han(text.char32At(0))) {
        simplify(text);
    }
    icu::UnicodeString kept;
    for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const auto part = text.char32At(at);
        if (const auto digit = u_charDigitValue(part); digit >= 0) {
            kept.append('0' + digit);
        } else if (u_isUWhiteSpace(part)) {
            kept.append(part == '\n' ? u'\n' : u' ');
        } else if (part != nukta && !u_iscntrl(part) && u_charType(part) != U_ENCLOSING_MARK &&
                   ublock_getCode(part) != UBLOCK_COMBINING_DIACRITICAL_MARKS) {
            kept.append(part == candrabindu ? static_cast<UChar32>(anusvara) : part);
        }
    }
    std::string folded;
    return kept.toUTF8String(folded);
}

enum class character_class { gap, letter, digit, han, symbol };

character_class class_of(char32_t character) {
    if (character >= 'a' && character <= 'z') {
        return character_class::letter;
    }
    if (character >= '0' && character <= '9') {
        return character_class::digit;
    }
    if (is_han(character)) {
        return character_class::han;
    }
    if (is_letter(character)) {
        return character_class::letter;
    }
    const auto category = U_GET_GC_MASK(static_cast<UChar32>(character));
    return character == '%' || (category & (U_GC_SC_MASK | U_GC_SO_MASK)) != 0 ? character_class::symbol
                                                                               : character_class::gap;
}

}  // namespace

// ICU takes microseconds a character, so each is folded once. Untouched parts of the table take no memory.
std::string_view fold_character(char32_t character) {
    // Plain pointers, since an array of atomics would be written in full at its first use.
    static constinit std::array<const std::string*, UCHAR_MAX_VALUE + 1> known{};
    const std::atomic_ref slot(known.at(character));
    if (const auto* folded = slot.load(std::memory_order_acquire)) {
        return *folded;
    }
    if (u_charType(static_cast<UChar32>(character)) == U_UNASSIGNED ||
        u_charType(static_cast<UChar32>(character)) == U_PRIVATE_USE_CHAR) {
        return u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_DEFAULT_IGNORABLE_CODE_POINT)
                   ? ""
                   : "\uFFFD";
    }
    static std::mutex mutex;
    static std::set<std::string> foldings;
    const std::lock_guard lock(mutex);
    const auto& folded = *foldings.insert(compute_folding(character)).first;
    slot.store(&folded, std::memory_order_release);
    return folded;
}

std::string fold(std::string_view text) {
    std::string folded;
    folded.reserve(text.size());
    for_each_character(
        text, [&](char32_t character, std::size_t, std::size_t) { folded += fold_character(character); });
    return folded;
}

std::string fold_to_words(std::string_view text) {
    const auto folded = fold(text);
    std::string words;
    words.reserve(folded.size() + 8);
    auto previous = character_class::gap;
    for_each_character(folded, [&](char32_t character, std::size_t begin, std::size_t end) {
        const auto current = class_of(character);
        const bool inside_word =
            (character == '\'' || character == U'’') && previous == character_class::letter;
        if (inside_word || (character == ' ' && previous == character_class::han)) {
            return;
        }
        if (current != character_class::gap) {
            if (current != previous || current == character_class::symbol) {
                words += ' ';
            }
            words.append(folded, begin, end - begin);
        }
        previous = current;
    });
    return words + ' ';
}

std::string fold_pattern(std::string_view pattern) {
    std::string folded;
    for_each_character(pattern, [&](char32_t character, std::size_t begin, std::size_t) {
        folded += character < 0x80 ? pattern.substr(begin, 1) : fold_character(character);
    });
    return folded;
}

}  // namespace countersign
