#pragma once

#include "core/guard/lexicon.hpp"

namespace countersign {

// Groups texts that share most of their terms, largest group first. A group lists its texts by index, and
// begins with its commonest wording.
std::vector<std::vector<std::size_t>> cluster_texts(const lexicon& words, std::span<const std::string> texts);

}  // namespace countersign
