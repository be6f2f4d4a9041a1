#include "core/routing/intent_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "core/base/svm.hpp"
#include "core/routing/features.hpp"
#include "core/text/fold.hpp"
#include "core/text/language.hpp"

namespace countersign {
namespace {

// The weights are a header, a byte for each bucket and column, and a bit for each familiar word.
constexpr std::size_t buckets = 1U << 18U;
constexpr std::size_t price_column = static_cast<std::size_t>(intent::human) + 1;
constexpr std::size_t columns = price_column + 1;
constexpr std::size_t vocabulary_bits = 1U << 20U;

struct model_header {
    std::array<float, columns> scale;
    std::array<float, columns> bias;
};

constexpr std::size_t vocabulary_offset = sizeof(model_header) + buckets * columns;
constexpr std::size_t model_size = vocabulary_offset + vocabulary_bits / 8;

constexpr double svm_cost = 1;

// Below zero, because a missed price question costs far more than a false alarm.
constexpr double price_threshold = -0.2;
constexpr double request_threshold = 0;

// A long message is also read a stretch at a time, so that a short price question in it is not drowned.
constexpr std::size_t stretch_features = 90;
constexpr double stretch_threshold = 0.2;

std::uint64_t hash_of_word(std::string_view word) {
    std::uint64_t hash = 0;
    for (const char byte : word) {
        hash = mix_hash(hash, static_cast<unsigned char>(byte));
    }
    return hash % vocabulary_bits;
}

sparse_vector counts_of(std::string_view words) {
    std::map<std::uint32_t, float> counts;
    float total = 0;
    for_each_feature(
        words,
        [&](std::uint64_t hash) {
            ++counts[hash % buckets];
            ++total;
        },
        [](std::uint64_t, bool) {});
    sparse_vector features;
    features.reserve(counts.size());
    for (const auto& [index, count] : counts) {
        features.push_back({index, count / std::sqrt(total)});
    }
    return features;
}

// How strongly each bucket tells price from the rest. Scaling by it helps an SVM on short texts.
std::vector<float> emphasis_of(const std::vector<sparse_vector>& rows, std::span<const example> examples) {
    std::vector<std::array<float, 2>> seen(buckets, {1, 1});
    for (std::size_t index = 0; index < rows.size(); ++index) {
        for (const auto& feature : rows[index]) {
            ++seen[feature.index][is_price(examples[index].intent) ? 1 : 0];
        }
    }
    std::vector<float> emphasis(buckets);
    std::transform(seen.begin(), seen.end(), emphasis.begin(),
                   [](const auto& counts) { return 0.5F + std::abs(std::log(counts[1] / counts[0])); });
    return emphasis;
}

}  // namespace

intent_model::intent_model(std::string_view weights, std::shared_ptr<const std::string> owner)
    : weights_(weights), owner_(std::move(owner)) {}

bool intent_model::fits(std::string_view weights) { return weights.size() == model_size; }

std::string intent_model::train(std::span<const example> examples) {
    std::string weights(model_size, '\0');
    std::vector<sparse_vector> rows;
    rows.reserve(examples.size());
    for (const auto& one : examples) {
        const auto words = fold_to_words(one.text);
        rows.push_back(counts_of(words));
        for_each_word(words, [&](std::string_view word) {
            const auto bit = hash_of_word(word);
            auto& byte = weights[vocabulary_offset + bit / 8];
            byte = static_cast<char>(static_cast<unsigned char>(byte) | (1U << (bit % 8)));
        });
    }
    const auto emphasis = emphasis_of(rows, examples);
    svm_examples training(buckets);
    for (auto& row : rows) {
        for (auto& feature : row) {
            feature.weight *= emphasis[feature.index];
        }
        training.add(std::exchange(row, {}));
    }

    model_header header{};
    for (std::size_t column = 0; column < columns; ++column) {
        std::vector<bool> is_positive;
        is_positive.reserve(examples.size());
        for (const auto& one : examples) {
            is_positive.push_back(column == price_column ? is_price(one.intent)
                                                         : one.intent == static_cast<intent>(column));
        }
        auto learnt = training.train(is_positive, svm_cost, column == price_column ? 1 : 3);
        header.bias[column] = learnt.back();
        learnt.pop_back();
        std::transform(learnt.begin(), learnt.end(), emphasis.begin(), learnt.begin(), std::multiplies());
        const auto [lowest, highest] = std::minmax_element(learnt.begin(), learnt.end());
        header.scale[column] = std::max(-*lowest, *highest) / INT8_MAX;
        for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
            weights[sizeof(header) + bucket * columns + column] =
                static_cast<char>(std::lround(learnt[bucket] / header.scale[column]));
        }
    }
    std::memcpy(weights.data(), &header, sizeof(header));
    return weights;
}

std::optional<intent> intent_model::request_in(std::string_view words) const {
    struct running_total {
        std::int64_t price = 0;
        std::size_t features = 0;
    };
    model_header header{};
    std::memcpy(&header, weights_.begin(), sizeof(header));
    const auto* table = reinterpret_cast<const std::int8_t*>(&weights_[sizeof(header)]);
    const auto score = [&](std::size_t column, std::int64_t sum, std::size_t count) {
        return static_cast<double>(sum) * header.scale[column] /
                   std::sqrt(static_cast<double>(std::max<std::size_t>(count, 1))) +
               header.bias[column];
    };

    std::array<std::int64_t, columns> sums{};
    std::size_t features = 0;
    std::vector<running_total> after_word(1);
    std::size_t stretch_start = 0;
    bool in_a_stretch = false;
    for_each_feature(
        words,
        [&](std::uint64_t hash) {
            std::transform(sums.begin(), sums.end(), table + hash % buckets * columns, sums.begin(),
                           std::plus());
            ++features;
        },
        [&](std::uint64_t, bool) {
            after_word.push_back({sums[price_column], features});
            while (features - after_word[stretch_start + 1].features >= stretch_features) {
                ++stretch_start;
            }
            const auto& start = after_word[stretch_start];
            in_a_stretch = in_a_stretch || (features >= stretch_features &&
                                            score(price_column, sums[price_column] - start.price,
                                                  features - start.features) > stretch_threshold);
        });

    const bool price = in_a_stretch || score(price_column, sums[price_column], features) > price_threshold;
    auto best = price ? std::optional(intent::quote) : std::nullopt;
    auto best_score = price ? -HUGE_VAL : request_threshold;
    for (std::size_t column = 0; column < price_column; ++column) {
        if (const auto value = score(column, sums[column], features);
            is_price(static_cast<intent>(column)) == price && value > best_score) {
            best = static_cast<intent>(column);
            best_score = value;
        }
    }
    return best;
}

std::pair<std::size_t, std::size_t> intent_model::count_unfamiliar(std::string_view words) const {
    std::pair<std::size_t, std::size_t> counts;
    for_each_word(words, [&](std::string_view word) {
        if (const auto first = first_character(word); is_letter(first) && !is_han(first)) {
            const auto bit = hash_of_word(word);
            counts.first +=
                (static_cast<unsigned char>(weights_[vocabulary_offset + bit / 8]) & (1U << (bit % 8))) == 0
                    ? 1
                    : 0;
            ++counts.second;
        }
    });
    return counts;
}

}  // namespace countersign
