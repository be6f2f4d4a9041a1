#pragma once

#include "kb/search/passage_index.hpp"

namespace countersign {

// The sentences or the table row of a chunk that clearly answer the question, or empty.
std::string cut_excerpt(const passage_index& index, const std::vector<term>& question, const chunk& passage);

}  // namespace countersign
