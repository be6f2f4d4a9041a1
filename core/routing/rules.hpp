#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/text/language_pack.hpp"

namespace countersign {

// The packs' patterns, all languages at once, since real messages mix them.
// Each function takes the output of `fold_to_words`.
class intent_rules {
public:
    explicit intent_rules(const std::vector<language_pack>& packs);

    // The first intent, from price down to a request for a person, that any part of the text shows.
    std::optional<intent> request_in(std::string_view padded) const;

    bool shows_grievance(std::string_view words) const;

    // What is left once its requests to stop are taken out. Nothing if it has none.
    std::optional<std::string> without_opt_out(std::string_view padded) const;

    // Set when the text is small talk and nothing else.
    std::optional<intent> small_talk_in(const std::string& words) const;

private:
    using pattern = std::shared_ptr<const re2::RE2>;
    pattern exceptions_;
    pattern any_request_;
    std::vector<std::pair<intent, pattern>> requests_;
    std::vector<std::pair<intent, pattern>> small_talk_;
};

}  // namespace countersign
