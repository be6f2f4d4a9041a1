#include "core/routing/rules.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <functional>

#include "core/text/fold.hpp"

namespace countersign {
namespace {

constexpr std::string_view matches_nothing = R"([^\x00-\x{10FFFF}])";

// Any other emoji, such as an angry face or a money bag, may mean something.
constexpr std::string_view friendly_emoji =
    "[👍👌✅🆗✔🙏👋🤝👏🙌✌😀-😇😉😊😍😘☺🙂🤗🥰🤩🤣❤♥💕💖💗💐🌹🌸🌺🎉✨🍵☕]";

// One alternation of what `select` gives for each pack. In a spaced script a match takes whole words.
template <class Select>
std::string any_of_packs(const std::vector<language_pack>& packs, Select select) {
    std::string source(matches_nothing);
    for (const auto& pack : packs) {
        if (const auto& patterns = select(pack); !patterns.empty()) {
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
    : exceptions_(compile_patterns(any_of_packs(packs, std::mem_fn(&language_pack::exceptions)))) {
    std::string any_request(matches_nothing);
    for_each_name<intent>([&](intent wanted, std::string_view) {
        if (wanted <= intent::human) {
            requests_.emplace_back(wanted, compile_patterns(any_of_packs(packs, patterns_for(wanted))));
            any_request += "|" + requests_.back().second->pattern();
        }
    });
    any_request_ = compile_patterns(any_request);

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
        small_talk_.emplace_back(level,
                                 compile_patterns(fmt::format(" (?:{}|{} )*", allowed, friendly_emoji)));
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

bool intent_rules::shows_grievance(std::string_view words) const {
    return std::any_of(requests_.begin(), requests_.end(), [&](const auto& request) {
        return is_grievance(request.first) && RE2::PartialMatch(words, *request.second);
    });
}

std::optional<std::string> intent_rules::without_opt_out(std::string_view padded) const {
    std::string words(padded.substr(1, padded.size() - 2));
    const auto& rule =
        *std::ranges::find(requests_, intent::opt_out, &std::pair<intent, pattern>::first)->second;
    return RE2::GlobalReplace(&words, rule, " ") > 0 ? std::optional(fold_to_words(words)) : std::nullopt;
}

std::optional<intent> intent_rules::small_talk_in(const std::string& words) const {
    static const RE2 only_emoji(fmt::format(" (?:{} )+", friendly_emoji));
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
