#include "kb/search/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "kb/search/terms.hpp"

namespace countersign {
namespace {

constexpr double least_cosine = 0.55;

struct wording {
    std::vector<std::uint64_t> terms;
    std::vector<std::size_t> texts;
};

// Commonest first, so that those lead the groups.
std::vector<wording> distinct_wordings(const lexicon& words, std::span<const std::string> texts) {
    std::map<std::vector<std::uint64_t>, std::size_t> positions;
    std::vector<wording> found;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const auto folded = fold(texts[index]);
        std::set<std::uint64_t> hashes;
        for (const auto& one : terms_of(words, tokenize(folded))) {
            hashes.insert(one.hash);
        }
        const auto terms =
            hashes.empty() ? std::vector{hash_of(folded)} : std::vector(hashes.begin(), hashes.end());
        const auto [position, is_new] = positions.emplace(terms, found.size());
        (is_new ? found.emplace_back(terms) : found[position->second]).texts.push_back(index);
    }
    std::sort(found.begin(), found.end(), [](const wording& left, const wording& right) {
        return std::pair(right.texts.size(), left.texts.front()) <
               std::pair(left.texts.size(), right.texts.front());
    });
    return found;
}

}  // namespace

std::vector<std::vector<std::size_t>> cluster_texts(const lexicon& words,
                                                    std::span<const std::string> texts) {
    std::vector<std::vector<std::size_t>> groups;
    std::vector<double> leader_sizes;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> groups_by_term;
    std::vector<int> shared;
    for (const auto& [terms, indexes] : distinct_wordings(words, texts)) {
        const auto size = static_cast<double>(terms.size());
        auto best = groups.size();
        auto best_cosine = least_cosine;
        shared.assign(groups.size(), 0);
        for (const auto term : terms) {
            for (const auto group : groups_by_term[term]) {
                if (const auto cosine = ++shared[group] / std::sqrt(size * leader_sizes[group]);
                    cosine > best_cosine) {
                    best = group;
                    best_cosine = cosine;
                }
            }
        }
        if (best == groups.size()) {
            groups.emplace_back();
            leader_sizes.push_back(size);
            for (const auto term : terms) {
                groups_by_term[term].push_back(best);
            }
        }
        groups[best].insert(groups[best].end(), indexes.begin(), indexes.end());
    }
    std::sort(groups.begin(), groups.end(), [](const auto& left, const auto& right) {
        return std::pair(right.size(), left.front()) < std::pair(left.size(), right.front());
    });
    return groups;
}

}  // namespace countersign
