#include "core/writing/brief.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/guard/scanner.hpp"
#include "core/text/language_pack.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

// The bytes that are for the writer: none, all, or an opening such as "Write a post about". Cutting
// anywhere else could change what is left.
std::size_t aside_length(const RE2& asides, std::string_view sentence) {
    static const RE2 list_mark(R"((?:[-*•] *|\d\d?(?:[.)] |、))?)");
    static const RE2 joint(R"([ ,:.!。।]*)");
    const folded_text folded(sentence);
    re2::StringPiece rest(folded.text());
    RE2::Consume(&rest, list_mark);
    if (!RE2::Consume(&rest, asides) || !RE2::Consume(&rest, joint) || rest.size() == folded.text().size()) {
        return 0;
    }
    return rest.empty() ? sentence.size()
                        : folded.original_span(0, folded.text().size() - rest.size()).second;
}

}  // namespace

result<divided_brief> divide_brief(const lexicon& words, const std::string& brief) {
    if (mask_amounts(words, brief, masking::prices_and_bare_numbers) == brief) {
        return divided_brief{brief};
    }
    const auto asides = compile_patterns(words.asides);
    const auto private_remarks = compile_patterns(words.private_remarks);
    divided_brief divided;
    const auto* copied = brief.data();
    std::string gap;
    for (const auto sentence : split_sentences(brief)) {
        const auto length = aside_length(*asides, sentence);
        const auto rest = sentence.substr(length);
        if (RE2::PartialMatch(fold(rest), *private_remarks)) {
            return problem{
                refusal::unacceptable,
                fmt::format("A brief with a price is printed whole, but part of this seems private: “{}”. "
                            "Move that part to the notes for the writer.",
                            rest)};
        }
        if (length > 0) {
            divided.asides.push_back(trim(sentence.substr(0, length)));
        }
        // Of the breaks around a sentence that is left out, the wider stays.
        const std::string_view before(std::exchange(copied, sentence.end()), sentence.begin());
        gap = gap.empty() || std::ranges::count(before, '\n') > std::ranges::count(gap, '\n') ? before : gap;
        if (!rest.empty()) {
            divided.offer.append(std::exchange(gap, "")).append(rest);
        }
    }
    divided.offer = trim(divided.offer);
    return divided;
}

}  // namespace countersign
