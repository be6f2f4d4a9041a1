#include "core/drafting/embeddings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace countersign {
namespace {

float scale_of(const bytes& packed) {
    float scale = 0;
    std::memcpy(&scale, packed.data(), sizeof(scale));
    return scale;
}

}  // namespace

bytes pack_embedding(std::span<const float> vector) {
    float largest = 1e-20F;
    for (const auto value : vector) {
        largest = std::max(largest, std::abs(value));
    }
    const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 1e-20F));
    const float scale = largest / INT8_MAX / length;
    bytes packed(sizeof(scale) + vector.size());
    std::memcpy(packed.data(), &scale, sizeof(scale));
    std::transform(vector.begin(), vector.end(), packed.begin() + sizeof(scale), [&](float value) {
        return static_cast<unsigned char>(std::lround(value / largest * INT8_MAX));
    });
    return packed;
}

std::vector<float> embedding_table::similarities(const bytes& query) const {
    std::vector<float> cosines;
    cosines.reserve(rows.size());
    for (const auto& row : rows) {
        if (row.size() != query.size()) {
            return {};
        }
        const auto dot =
            std::inner_product(row.begin() + sizeof(float), row.end(), query.begin() + sizeof(float), 0,
                               std::plus(), [](unsigned char left, unsigned char right) {
                                   return static_cast<std::int8_t>(left) * static_cast<std::int8_t>(right);
                               });
        cosines.push_back(static_cast<float>(dot) * scale_of(row) * scale_of(query));
    }
    return cosines;
}

}  // namespace countersign
