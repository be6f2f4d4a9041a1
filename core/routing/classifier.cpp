#include "core/routing/classifier.hpp"

#include "core/text/fold.hpp"

namespace countersign {

classifier::classifier(const std::vector<language_pack>& packs) : rules_(packs), languages_(packs) {}

classification classifier::classify(std::string_view text) const {
    const auto words = fold_to_words(text);
    auto found = rules_.request_in(words);
    if (!found) {
        found = rules_.small_talk_in(words);
    }
    return {found.value_or(intent::other), languages_.detect(words)};
}

}  // namespace countersign
