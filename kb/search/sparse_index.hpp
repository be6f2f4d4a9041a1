#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>

#include "core/base/svm.hpp"

namespace countersign {

// Gives each hashed feature a small number.
class vocabulary {
public:
    std::uint32_t add(std::uint64_t feature) {
        return numbers_.try_emplace(feature, numbers_.size()).first->second;
    }
    std::optional<std::uint32_t> find(std::uint64_t feature) const {
        const auto found = numbers_.find(feature);
        return found == numbers_.end() ? std::nullopt : std::optional(found->second);
    }
    std::size_t size() const { return numbers_.size(); }

private:
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> numbers_;
};

// Sparse vectors turned inside out, so that a query touches only the rows that share a feature with it.
class sparse_index {
public:
    sparse_index() = default;
    sparse_index(const std::vector<sparse_vector>& rows, std::size_t feature_count);

    // Each row's dot product with the query.
    std::vector<float> scores(const sparse_vector& query) const;
    // For vectors no longer than 1: the rows whose dot product is at least `least`, the highest first.
    std::vector<weighted_feature> rows_close_to(sparse_vector query, float least) const;
    std::span<const weighted_feature> rows_with(std::uint32_t feature) const;

private:
    std::size_t row_count_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<weighted_feature> postings_;
};

// Sorts by index and adds up the weights of equal ones.
void merge_duplicates(sparse_vector& features);
void normalise(sparse_vector& features, float length = 1);

// The best rows that score above zero and are `allowed`, best first.
std::vector<std::uint32_t> best_rows(std::span<const float> scores, std::size_t count,
                                     const std::function<bool(std::size_t)>& allowed);

}  // namespace countersign
