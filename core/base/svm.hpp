#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace countersign {

struct weighted_feature {
    std::uint32_t index;
    float weight;
};

using sparse_vector = std::vector<weighted_feature>;

// Training examples for linear SVMs, by LIBLINEAR. The same input gives the same weights.
class svm_examples {
public:
    explicit svm_examples(std::size_t feature_count);
    ~svm_examples();

    // Features in rising order of index.
    void add(const sparse_vector& features);

    // A weight for each feature, then the bias. `is_positive` has a flag for each example.
    std::vector<float> train(const std::vector<bool>& is_positive, double cost,
                             double positive_weight = 1) const;

private:
    struct rows;
    std::size_t feature_count_;
    std::unique_ptr<rows> rows_;
};

}  // namespace countersign
