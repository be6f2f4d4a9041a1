#include "core/base/svm.hpp"

#include <linear.h>

#include <cstdlib>
#include <mutex>

namespace countersign {

struct svm_examples::rows : std::vector<std::vector<feature_node>> {};

svm_examples::svm_examples(std::size_t feature_count)
    : feature_count_(feature_count), rows_(std::make_unique<rows>()) {}

svm_examples::~svm_examples() = default;

void svm_examples::add(const sparse_vector& features) {
    auto& row = rows_->emplace_back();
    row.reserve(features.size() + 2);
    for (const auto& [index, weight] : features) {
        row.push_back({static_cast<int>(index) + 1, weight});
    }
    row.push_back({static_cast<int>(feature_count_) + 1, 1});
    row.push_back({-1, 0});
}

std::vector<float> svm_examples::train(const std::vector<bool>& is_positive, double cost,
                                       double positive_weight) const {
    std::vector<double> labels;
    std::vector<feature_node*> features;
    for (std::size_t index = 0; index < rows_->size(); ++index) {
        labels.push_back(is_positive[index] ? 1 : -1);
        features.push_back((*rows_)[index].data());
    }
    const ::problem data{static_cast<int>(labels.size()), static_cast<int>(feature_count_) + 1, labels.data(),
                         features.data(), 1};
    int positive = 1;
    const parameter options{.solver_type = L2R_L2LOSS_SVC_DUAL,
                            .eps = 0.1,
                            .C = cost,
                            .nr_weight = 1,
                            .weight_label = &positive,
                            .weight = &positive_weight};

    // LIBLINEAR shuffles with the C library's one generator, so runs take turns and start from one seed.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    set_print_string_function([](const char*) {});
    std::srand(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,concurrency-mt-unsafe)
    const auto destroy = [](model* trained) { free_and_destroy_model(&trained); };
    const std::unique_ptr<model, decltype(destroy)> trained(::train(&data, &options), destroy);
    return {trained->w, trained->w + data.n};
}

}  // namespace countersign
