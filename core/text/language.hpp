#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language_pack.hpp"

namespace countersign {

// Tells which pack a text is written in: by script, then by marker words among packs that share one.
class language_detector {
public:
    explicit language_detector(const std::vector<language_pack>& packs);

    // `words` comes from `fold_to_words`. Empty when no pack's script occurs in it.
    std::string detect(std::string_view words) const;

    // Whether the text is in a script, or seems to be in a language, that no pack has.
    bool lacks_pack(std::string_view text, std::string_view words) const;

private:
    struct profile {
        std::string code;
        int script = 0;
        std::set<std::string, std::less<>> markers;
    };
    std::vector<profile> profiles_;
};

// Calls `visit` with each word of the output of `fold_to_words`.
template <class Visit>
void for_each_word(std::string_view words, Visit visit) {
    for (std::size_t begin = 1, end = 0; (end = words.find(' ', begin)) != std::string_view::npos;
         begin = end + 1) {
        visit(words.substr(begin, end - begin));
    }
}

}  // namespace countersign
