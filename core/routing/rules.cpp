#include "core/routing/rules.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

namespace countersign {
namespace {

constexpr std::string_view matches_nothing = R"([^\x00-\x{10FFFF}])";

std::shared_ptr<const RE2> compile_rule(const std::string& source) {
    RE2::Options options(RE2::Quiet);
    options.set_never_capture(true);
    options.set_max_mem(16 << 20);
    auto compiled = std::make_shared<const RE2>(source, options);
    if (!compiled->ok()) {
        throw input_error("the language packs' patterns do not compile together: " + compiled->error());
    }
    return compiled;
}

// One alternation of what `select` gives for each pack. In a spaced script a match takes whole words.
template <class Select>
std::string any_of_packs(const std::vector<language_pack>& packs, Select select) {
    std::string source(matches_nothing);
    for (const auto& pack : packs) {
        if (const std::vector<std::string> patterns = select(pack); !patterns.empty()) {
            source += fmt::format(fmt::runtime(pack.spaced ? "|(?:^| )(?:{})(?: |$)" : "|{}"),
                                  fmt::join(patterns, "|"));
        }
    }
    return source;
}

auto patterns_for(intent wanted) {
    return [wanted](const language_pack& pack) {
        return pack.patterns.contains(wanted) ? pack.patterns.at(wanted) : std::vector<std::string>();
    };
}

}  // namespace

intent_rules::intent_rules(const std::vector<language_pack>& packs)
    : exceptions_(compile_rule(any_of_packs(packs, std::mem_fn(&language_pack::exceptions)))) {
    std::string any_request(matches_nothing);
    for_each_name<intent>([&](intent wanted, std::string_view) {
        if (wanted <= intent::human) {
            requests_.emplace_back(wanted, compile_rule(any_of_packs(packs, patterns_for(wanted))));
            any_request += "|" + requests_.back().second->pattern();
        }
    });
    any_request_ = compile_rule(any_request);

    // Each level also allows the wording of those before it: "hi, thanks" is thanks.
    const auto whole = [&](auto select) {
        std::string source(matches_nothing);
        for (const auto& pack : packs) {
            for (const auto& wording : select(pack)) {
                source += fmt::format("|{}{}", wording, pack.spaced ? " " : " ?");
            }
        }
        return source;
    };
    auto allowed = whole(std::mem_fn(&language_pack::fillers));
    for (const auto level : {intent::greeting, intent::thanks, intent::acknowledgement}) {
        allowed += "|" + whole(patterns_for(level));
        small_talk_.emplace_back(level, compile_rule(fmt::format(R"( (?:{}|\p{{So}} )*)", allowed)));
    }
}

std::optional<intent> intent_rules::request_in(std::string_view padded) const {
    // Without the outer spaces, a pattern's ^ and $ meet the first and last word.
    std::string words(padded.substr(1, padded.size() - 2));
    // Neighbours share a space, so a second pass takes the ones that the first stepped over.
    if (RE2::GlobalReplace(&words, *exceptions_, " _ ") > 0) {
        RE2::GlobalReplace(&words, *exceptions_, " _ ");
    }
    if (RE2::PartialMatch(words, *any_request_)) {
        for (const auto& [found, rule] : requests_) {
            if (RE2::PartialMatch(words, *rule)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::optional<intent> intent_rules::small_talk_in(const std::string& words) const {
    static const RE2 only_emoji(R"( (?:\p{So} )+)");
    if (!RE2::FullMatch(words, *small_talk_.back().second)) {
        return std::nullopt;
    }
    if (RE2::FullMatch(words, only_emoji)) {
        static const RE2 assent("👍|👌|✅|🆗|✔");
        return RE2::PartialMatch(words, assent) ? intent::acknowledgement : intent::thanks;
    }
    for (const auto& [level, rule] : small_talk_) {
        if (RE2::FullMatch(words, *rule)) {
            return level;
        }
    }
    return std::nullopt;
}

}  // namespace countersign
