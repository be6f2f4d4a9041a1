#pragma once

#include <span>

#include "core/base/crypto.hpp"

namespace countersign {

// A unit vector at a byte a dimension, after a float that undoes the scaling.
bytes pack_embedding(std::span<const float> vector);

// The embeddings of one version of the knowledge, in the order of its `texts_to_embed`.
struct embedding_table {
    std::string knowledge_version;
    std::vector<bytes> rows;

    // Cosines. Empty if the query has another number of dimensions.
    std::vector<float> similarities(const bytes& query) const;
};

}  // namespace countersign
