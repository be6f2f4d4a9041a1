#include "kb/library.hpp"

#include <fmt/core.h>

#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"
#include "kb/faq_table.hpp"

namespace countersign {
namespace {

constexpr double least_similarity = 0.72;

std::set<std::string> grams_of(std::string_view text) {
    const auto words = fold_to_words(text);
    std::set<std::string> grams;
    std::size_t second_last = 0;
    std::size_t last = 0;
    for_each_character(words, [&](char32_t character, std::size_t begin, std::size_t end) {
        const auto start = is_han(character) ? last : second_last;
        grams.insert(words.substr(start, end - start));
        second_last = std::exchange(last, begin);
    });
    return grams;
}

}  // namespace

library::library(const std::filesystem::path& folder, const language_detector& languages) {
    for (const auto& path : files_below(folder / "faq")) {
        if (path.extension() != ".csv") {
            throw input_error(path.string() + ": FAQ files are CSV tables, named *.csv");
        }
        for (const auto& entry : read_faq_table(read_file(path))) {
            const auto [known, is_new] = entries_.emplace(entry.id, indexed_entry{entry});
            if (!is_new) {
                throw input_error(
                    entry.file, entry.line,
                    fmt::format("the id `{}` is also used in {}", entry.id, known->second.entry.file));
            }
            for (const auto& answer : entry.answers) {
                known->second.answer_languages.push_back(languages.detect(fold_to_words(answer)));
            }
            for (const auto& asked : entry.questions) {
                const auto grams = grams_of(asked);
                for (const auto& gram : grams) {
                    wordings_by_gram_[gram].push_back(wordings_.size());
                }
                wordings_.push_back({&known->second, grams.size()});
            }
        }
    }
}

std::string library::match_faq(std::string_view question, const audience& reader) const {
    const auto grams = grams_of(question);
    std::vector<std::size_t> shared(wordings_.size());
    for (const auto& gram : grams) {
        if (const auto found = wordings_by_gram_.find(gram); found != wordings_by_gram_.end()) {
            for (const auto index : found->second) {
                ++shared[index];
            }
        }
    }
    std::string best;
    auto best_similarity = least_similarity;
    for (std::size_t index = 0; index < wordings_.size(); ++index) {
        const auto& [source, gram_count] = wordings_[index];
        const auto similarity =
            2.0 * static_cast<double>(shared[index]) / static_cast<double>(gram_count + grams.size());
        if (similarity > best_similarity && source->entry.metadata.serves(reader)) {
            best = source->entry.id;
            best_similarity = similarity;
        }
    }
    return best;
}

std::optional<std::string> library::faq_answer(const std::string& id, const std::string& language,
                                               const audience& reader) const {
    const auto found = entries_.find(id);
    if (found == entries_.end() || !found->second.entry.metadata.serves(reader)) {
        return std::nullopt;
    }
    const auto& [entry, languages] = found->second;
    const auto match = std::find(languages.begin(), languages.end(), language);
    return entry.answers[match == languages.end() ? 0 : match - languages.begin()];
}

}  // namespace countersign
