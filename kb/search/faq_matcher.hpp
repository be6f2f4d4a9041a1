#pragma once

#include "core/guard/lexicon.hpp"
#include "kb/search/sparse_index.hpp"

namespace countersign {

// Learns from each entry's example questions. A score blends a linear SVM with the cosines to the entry's
// centre and to its nearest example, all on TF-IDF of character n-grams, stems and pairs of words.
class faq_matcher {
public:
    faq_matcher(const std::vector<const std::vector<std::string>*>& questions_by_entry,
                std::shared_ptr<const lexicon> words);

    // For each entry: near 1 for one of its own examples, near 0 for an unrelated question.
    std::vector<float> scores(std::string_view question) const;

    // The entries with an example whose cosine to the question is at least `least`, the nearest first.
    std::vector<std::uint32_t> entries_asking(std::string_view question, float least) const;

    // Blends in an embedding model's similarity to each example, in the order that they were given.
    void blend(std::vector<float>& scores, std::span<const float> similarities) const;

    std::size_t example_count() const { return entry_of_example_.size(); }

private:
    using feature_blocks = std::array<std::vector<std::uint64_t>, 3>;

    feature_blocks features_of(std::string_view text) const;
    sparse_vector vector_of(feature_blocks blocks) const;
    std::vector<float> nearest_examples(const sparse_vector& query) const;
    void add_svm_weights(const std::vector<sparse_vector>& examples, std::vector<sparse_vector>& entries);

    std::shared_ptr<const lexicon> words_;
    vocabulary features_;
    std::vector<float> rarity_;
    float rarity_of_unseen_ = 1;
    float nearest_share_ = 0;
    std::vector<std::uint32_t> entry_of_example_;
    std::vector<float> bias_;
    sparse_index by_entry_;
    sparse_index by_example_;
};

}  // namespace countersign
