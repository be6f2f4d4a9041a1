#include "kb/search/passage_index.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr float bm25_saturation = 1.2F;
constexpr float bm25_length_effect = 0.75F;
constexpr double lexical_weight = 0.4;
constexpr double vector_weight = 0.6;
constexpr double rank_offset = 60;
constexpr std::size_t ranked_by_each = 20;
constexpr std::size_t results = 5;
constexpr std::size_t max_query_characters = 500;

std::vector<std::uint64_t> grams_of(std::span<const token> tokens) {
    std::vector<std::uint64_t> grams;
    grams.reserve(tokens.size() * 5);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].type == token_type::han) {
            const bool paired = at > 0 && tokens[at].glued && tokens[at - 1].type == token_type::han;
            grams.push_back(hash_of({tokens[at - (paired ? 1 : 0)].text.begin(), tokens[at].text.end()}));
        } else if (tokens[at].type != token_type::mark) {
            add_grams(tokens[at].text, 3, 3, grams);
        }
    }
    return grams;
}

}  // namespace

passage_index::passage_index(const std::vector<const chunk*>& chunks, std::shared_ptr<const lexicon> words)
    : words_(std::move(words)), chunk_count_(chunks.size()) {
    std::vector<sparse_vector> term_rows;
    std::vector<sparse_vector> gram_rows;
    std::vector<float> lengths;
    for (const auto* indexed : chunks) {
        const auto folded = fold(indexed->title + "\n" + indexed->overlap + "\n" + indexed->text);
        const auto tokens = tokenize(folded);
        sparse_vector row;
        for (const auto& one : terms_of(*words_, tokens)) {
            row.push_back({terms_.add(one.hash), 1});
        }
        const auto title = fold(indexed->title);
        const auto title_tokens = tokenize(title);
        const bool chinese = !title_tokens.empty() && title_tokens.front().type == token_type::han;
        for (const auto& one : terms_of(*words_, title_tokens)) {
            if (!chinese || one.type == term_type::han_pair) {
                subjects_.add(one.hash);
            }
        }
        lengths.push_back(static_cast<float>(row.size()));
        merge_duplicates(row);
        term_rows.push_back(row);
        row.clear();
        for (const auto gram : grams_of(tokens)) {
            row.push_back({grams_.add(gram), 1});
        }
        merge_duplicates(row);
        gram_rarity_.resize(grams_.size());
        for (const auto& gram : gram_rows.emplace_back(row)) {
            ++gram_rarity_[gram.index];
        }
    }
    for (auto& count : gram_rarity_) {
        count = std::log(static_cast<float>(chunk_count_ + 1) / count);
    }
    const auto usual_length =
        std::accumulate(lengths.begin(), lengths.end(), 1.0F) / static_cast<float>(chunk_count_ + 1);
    for (std::size_t number = 0; number < chunk_count_; ++number) {
        const auto damping =
            bm25_saturation * (1 - bm25_length_effect + bm25_length_effect * lengths[number] / usual_length);
        for (auto& [index, count] : term_rows[number]) {
            count = count * (bm25_saturation + 1) / (count + damping);
        }
        for (auto& [index, count] : gram_rows[number]) {
            count = std::sqrt(count) * gram_rarity_[index];
        }
        normalise(gram_rows[number]);
    }
    by_term_ = sparse_index(term_rows, terms_.size());
    by_gram_ = sparse_index(gram_rows, grams_.size());
}

float passage_index::rarity_of(std::optional<std::uint32_t> term) const {
    const auto count = static_cast<float>(term ? by_term_.rows_with(*term).size() : 1);
    return std::log(1 + (static_cast<float>(chunk_count_) - count + 0.5F) / (count + 0.5F));
}

std::vector<term> passage_index::question_terms(std::string_view question) const {
    const auto folded = fold(first_characters(question, max_query_characters));
    auto terms = terms_of(*words_, tokenize(folded));
    std::sort(terms.begin(), terms.end(),
              [](const term& left, const term& right) { return left.hash < right.hash; });
    terms.erase(std::unique(terms.begin(), terms.end(),
                            [](const term& left, const term& right) { return left.hash == right.hash; }),
                terms.end());
    return terms;
}

std::vector<std::uint32_t> passage_index::search(std::string_view question,
                                                 std::span<const float> similarities,
                                                 const std::function<bool(std::size_t)>& allowed) const {
    if (chunk_count_ == 0) {
        return {};
    }
    sparse_vector query;
    std::vector<std::uint32_t> model_numbers;
    for (const auto& one : question_terms(question)) {
        if (const auto index = terms_.find(one.hash)) {
            query.push_back({*index, rarity_of(index)});
            if (one.type == term_type::model_number) {
                model_numbers.push_back(*index);
            }
        }
    }
    std::map<std::uint32_t, double> fused;
    const auto add_ranking = [&](std::span<const float> scores, double weight) {
        double rank = 0;
        for (const auto row : best_rows(scores, ranked_by_each, allowed)) {
            fused[row] += weight / (rank_offset + ++rank);
        }
    };
    add_ranking(by_term_.scores(query), lexical_weight);
    if (similarities.empty()) {
        query.clear();
        const auto folded = fold(first_characters(question, max_query_characters));
        for (const auto gram : grams_of(tokenize(folded))) {
            if (const auto index = grams_.find(gram)) {
                query.push_back({*index, gram_rarity_[*index]});
            }
        }
        merge_duplicates(query);
        add_ranking(by_gram_.scores(query), vector_weight);
    } else {
        add_ranking(similarities, vector_weight);
    }

    // To vectors, X200 and X300 are the same thing, so the exact model number goes first.
    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (auto [row, score] : fused) {
        for (const auto index : model_numbers) {
            const auto rows = by_term_.rows_with(index);
            score += std::binary_search(
                         rows.begin(), rows.end(), weighted_feature{row, 0},
                         [](const auto& left, const auto& right) { return left.index < right.index; })
                         ? 1
                         : 0;
        }
        ranked.emplace_back(-score, row);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<std::uint32_t> best;
    for (const auto& [score, row] : std::span(ranked).first(std::min(results, ranked.size()))) {
        best.push_back(row);
    }
    return best;
}

passage_index::overlap passage_index::covered_by(const std::vector<term>& question,
                                                 std::string_view text) const {
    const auto folded = fold(text);
    const auto present = terms_of(*words_, tokenize(folded));
    overlap found;
    double total = 1e-9;
    for (const auto& asked : question) {
        const bool covered = std::any_of(present.begin(), present.end(),
                                         [&](const term& one) { return one.hash == asked.hash; });
        // A pair that spans two words of the question means nothing when it is missing.
        const auto weight =
            asked.type == term_type::han_pair && !covered ? 0 : rarity_of(terms_.find(asked.hash));
        total += weight;
        found.share += covered ? weight : 0;
        found.count += covered ? 1 : 0;
        found.misses_subject = found.misses_subject || (!covered && subjects_.find(asked.hash));
    }
    found.share /= total;
    return found;
}

}  // namespace countersign
