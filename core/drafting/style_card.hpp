#pragma once

#include "core/text/language_pack.hpp"

namespace countersign {

// How the shop sounds: config/style_card.yaml over the language packs' defaults.
struct style_card {
    std::string language = "en";  // used until a customer has shown theirs
    std::map<std::string, std::map<phrase, std::string>> phrases;

    const std::string& wording(phrase wanted, const std::string& customer_language) const;
};

// Throws input_error.
style_card load_style_card(const std::filesystem::path& instance, const std::vector<language_pack>& packs);

}  // namespace countersign
