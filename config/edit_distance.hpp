#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace countersign {

// Insertions, deletions and substitutions.
template <class From, class To>
std::size_t edit_distance(const From& from, const To& to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const auto letter : from) {
        auto diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const auto best = std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter != to[at - 1])});
            diagonal = std::exchange(row[at], best);
        }
    }
    return row.back();
}

}  // namespace countersign
