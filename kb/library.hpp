#pragma once

#include <filesystem>
#include <unordered_map>

#include "core/text/language.hpp"
#include "kb/entry.hpp"

namespace countersign {

// The instance's kb/ folder, loaded. A question matches an entry when it is close to one of its wordings.
class library : public knowledge {
public:
    // Throws input_error.
    library(const std::filesystem::path& folder, const language_detector& languages);

    std::string match_faq(std::string_view question, const audience& reader) const override;
    std::optional<std::string> faq_answer(const std::string& id, const std::string& language,
                                          const audience& reader) const override;

    std::size_t size() const { return entries_.size(); }

private:
    struct indexed_entry {
        faq_entry entry;
        std::vector<std::string> answer_languages;
    };
    struct wording {
        const indexed_entry* source;
        std::size_t gram_count;
    };

    std::map<std::string, indexed_entry> entries_;
    std::vector<wording> wordings_;
    std::unordered_map<std::string, std::vector<std::size_t>> wordings_by_gram_;
};

}  // namespace countersign
