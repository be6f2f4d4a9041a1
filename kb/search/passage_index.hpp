#pragma once

#include "kb/entry.hpp"
#include "kb/search/sparse_index.hpp"
#include "kb/search/terms.hpp"

namespace countersign {

// BM25 and vector search over chunks, fused by reciprocal rank.
class passage_index {
public:
    passage_index(const std::vector<const chunk*>& chunks, std::shared_ptr<const lexicon> words);

    // The best five. Without an embedding model's `similarities`, character n-gram vectors serve.
    std::vector<std::uint32_t> search(std::string_view question, std::span<const float> similarities,
                                      const std::function<bool(std::size_t)>& allowed) const;

    struct overlap {
        double share = 0;  // of the question's terms, by rarity
        std::size_t count = 0;
        bool misses_subject = false;  // lacks a word of the question that heads some chunk
    };
    std::vector<term> question_terms(std::string_view question) const;
    overlap covered_by(const std::vector<term>& question, std::string_view text) const;

private:
    float rarity_of(std::optional<std::uint32_t> term) const;

    std::shared_ptr<const lexicon> words_;
    std::size_t chunk_count_;
    vocabulary terms_;
    vocabulary grams_;
    vocabulary subjects_;
    std::vector<float> gram_rarity_;
    sparse_index by_term_;
    sparse_index by_gram_;
};

}  // namespace countersign
