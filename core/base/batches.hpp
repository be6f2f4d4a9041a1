#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace countersign {

// Consecutive parts of `items`, each of at most `size`.
template <class T>
std::vector<std::span<const T>> batches_of(const std::vector<T>& items, std::size_t size) {
    std::vector<std::span<const T>> batches;
    for (std::size_t first = 0; first < items.size(); first += size) {
        batches.push_back(std::span(items).subspan(first, std::min(size, items.size() - first)));
    }
    return batches;
}

}  // namespace countersign
