#include "core/drafting/style_card.hpp"

#include <fmt/format.h>

#include "config/yaml.hpp"

namespace countersign {

const std::string& style_card::wording(phrase wanted, const std::string& customer_language) const {
    return phrases.at(phrases.contains(customer_language) ? customer_language : language).at(wanted);
}

style_card load_style_card(const std::filesystem::path& instance, const std::vector<language_pack>& packs) {
    style_card card;
    std::vector<std::string> codes;
    for (const auto& pack : packs) {
        card.phrases[pack.code] = pack.phrases;
        codes.push_back(pack.code);
    }
    const auto path = instance / "config/style_card.yaml";
    const yaml_value root(std::filesystem::exists(path) ? read_file(path) : text_file());
    root.allow_keys({"language", "phrases"});
    if (!root["language"].missing()) {
        card.language = root["language"].text();
        if (!card.phrases.contains(card.language)) {
            root["language"].refuse(fmt::format("`language` must be one of: {}", fmt::join(codes, ", ")));
        }
    }
    root["phrases"].allow_keys(codes);
    for (const auto& [code, phrases] : root["phrases"].entries()) {
        phrases.allow_keys(names_of<phrase>());
        for (const auto& [name, text] : phrases.entries()) {
            if (text.text().empty()) {
                text.refuse(fmt::format("`{}` is empty", name));
            }
            card.phrases[code][from_name<phrase>(name).value()] = text.text();
        }
    }
    return card;
}

}  // namespace countersign
