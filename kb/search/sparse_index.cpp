#include "kb/search/sparse_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace countersign {

sparse_index::sparse_index(const std::vector<sparse_vector>& rows, std::size_t feature_count)
    : row_count_(rows.size()), starts_(feature_count + 1) {
    for (const auto& row : rows) {
        for (const auto& feature : row) {
            ++starts_[feature.index + 1];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    postings_.resize(starts_.back());
    auto next = starts_;
    for (std::uint32_t number = 0; number < rows.size(); ++number) {
        for (const auto& [index, weight] : rows[number]) {
            postings_[next[index]++] = {number, weight};
        }
    }
}

std::span<const weighted_feature> sparse_index::rows_with(std::uint32_t feature) const {
    return std::span(postings_).subspan(starts_[feature], starts_[feature + 1] - starts_[feature]);
}

std::vector<float> sparse_index::scores(const sparse_vector& query) const {
    // In a large index, a feature that a third of the rows share costs the most and tells the least.
    constexpr std::size_t always_read = 2000;
    std::vector<float> totals(row_count_);
    for (const auto& [feature, weight] : query) {
        if (const auto rows = rows_with(feature);
            rows.size() <= std::max(always_read, row_count_ / 3) || query.size() < 4) {
            for (const auto& [row, row_weight] : rows) {
                totals[row] += weight * row_weight;
            }
        }
    }
    return totals;
}

// A close row must share one of the query's rarer features, so the long lists of the rest are only probed.
std::vector<weighted_feature> sparse_index::rows_close_to(sparse_vector query, float least) const {
    std::ranges::sort(query, {}, [&](const weighted_feature& one) { return rows_with(one.index).size(); });
    auto common = query.end();
    float common_squares = 0;
    while (common != query.begin() &&
           common_squares + std::pow(common[-1].weight, 2) < 0.75F * least * least) {
        --common;
        common_squares += common->weight * common->weight;
    }
    boost::unordered_flat_map<std::uint32_t, float> partial;
    for (const auto& [feature, weight] : std::span(query.begin(), common)) {
        for (const auto& [row, row_weight] : rows_with(feature)) {
            partial[row] += weight * row_weight;
        }
    }
    std::vector<weighted_feature> close;
    for (auto [row, total] : partial) {
        auto squares_left = common_squares;
        for (auto next = common; next != query.end() && total + std::sqrt(std::abs(squares_left)) >= least;
             ++next) {
            const auto rows = rows_with(next->index);
            const auto found = std::ranges::lower_bound(rows, row, {}, &weighted_feature::index);
            total += found != rows.end() && found->index == row ? next->weight * found->weight : 0;
            squares_left -= next->weight * next->weight;
        }
        if (total >= least) {
            close.push_back({row, total});
        }
    }
    std::ranges::sort(close, {},
                      [](const weighted_feature& one) { return std::pair(-one.weight, one.index); });
    return close;
}

void merge_duplicates(sparse_vector& features) {
    std::sort(features.begin(), features.end(),
              [](const auto& left, const auto& right) { return left.index < right.index; });
    std::size_t kept = 0;
    for (const auto feature : features) {
        if (kept > 0 && features[kept - 1].index == feature.index) {
            features[kept - 1].weight += feature.weight;
        } else {
            features[kept++] = feature;
        }
    }
    features.resize(kept);
}

void normalise(sparse_vector& features, float length) {
    float squares = 1e-12F;
    for (const auto& feature : features) {
        squares += feature.weight * feature.weight;
    }
    const auto factor = length / std::sqrt(squares);
    for (auto& feature : features) {
        feature.weight *= factor;
    }
}

std::vector<std::uint32_t> best_rows(std::span<const float> scores, std::size_t count,
                                     const std::function<bool(std::size_t)>& allowed) {
    std::vector<std::uint32_t> best;
    float least = 0;
    for (std::uint32_t row = 0; row < scores.size(); ++row) {
        if (scores[row] > least && allowed(row)) {
            best.insert(std::find_if(best.begin(), best.end(),
                                     [&](std::uint32_t other) { return scores[other] < scores[row]; }),
                        row);
            best.resize(std::min(best.size(), count));
            least = best.size() == count ? scores[best.back()] : 0;
        }
    }
    return best;
}

}  // namespace countersign
