#include "core/writing/brief.hpp"

#include <re2/re2.h>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

// What is left of a sentence, without the marks that joined it to an aside.
std::string without_loose_marks(std::string rest) {
    static const RE2 loose(
        R"(^[\s,;:，；：、]+|[\s,;:，；：、]+([.!。！।]?)$|([,，；;])\s*[,，；;]| ?[(（]\s*[)）])");
    // A list's number alone says nothing.
    static const RE2 something(R"(\pL|\p{Sc}|\d{3}|%)");
    RE2::GlobalReplace(&rest, loose, R"(\1\2)");
    return RE2::PartialMatch(rest, something) ? rest : "";
}

}  // namespace

divided_brief divide_brief(const lexicon& words, std::string_view brief) {
    divided_brief divided;
    const auto* copied = brief.data();
    std::string gap;
    for (const auto sentence : split_sentences(brief)) {
        const folded_text folded(sentence);
        const auto& plain = folded.text();
        std::string rest;
        std::size_t taken = 0;
        re2::StringPiece match;
        for (std::size_t from = 0;
             words.asides->Match(plain, from, plain.size(), RE2::UNANCHORED, &match, 1) && !match.empty();) {
            from = match.data() - plain.data() + match.size();
            const auto [begin, end] = folded.original_span(from - match.size(), from);
            rest += sentence.substr(taken, begin - std::min(begin, taken));
            divided.asides.push_back(without_loose_marks(std::string(sentence.substr(begin, end - begin))));
            taken = end;
        }
        rest = taken == 0 ? std::string(sentence) : without_loose_marks(rest.append(sentence.substr(taken)));
        // Of the breaks around a sentence that is left out, the wider stays.
        const std::string_view before(std::exchange(copied, sentence.end()), sentence.begin());
        gap = gap.empty() || std::ranges::count(before, '\n') > std::ranges::count(gap, '\n') ? before : gap;
        if (!rest.empty()) {
            divided.offer += std::exchange(gap, "") + rest;
        }
    }
    divided.offer = trim(divided.offer);
    return divided;
}

}  // namespace countersign
