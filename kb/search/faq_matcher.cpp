#include "kb/search/faq_matcher.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/routing/features.hpp"
#include "kb/search/terms.hpp"

namespace countersign {
namespace {

constexpr std::array<float, 3> block_lengths{1.0F, 0.3F, 0.5F};  // n-grams, pairs, stems
constexpr std::size_t max_question_characters = 1000;

// Training takes entries times examples. Past this, the two cosines serve alone.
constexpr std::size_t max_training_work = 400'000;
constexpr double svm_cost = 2;
constexpr float svm_share = 2.0F / 3;

// Features of words such as "do you have" carry this mark in their lowest bit, and count for less.
constexpr std::uint64_t common_mark = 1;
constexpr float common_weight = 0.8F;

}  // namespace

faq_matcher::feature_blocks faq_matcher::features_of(std::string_view text) const {
    const auto folded = fold(first_characters(text, max_question_characters));
    auto tokens = tokenize(folded);
    std::erase_if(tokens, [](const token& one) { return one.type == token_type::mark; });
    feature_blocks blocks;
    auto& [grams, pairs, stems] = blocks;
    std::size_t common_until = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto word = tokens[at].text;
        const std::array sizes{grams.size(), pairs.size(), stems.size()};
        stems.push_back(mix_hash(1, hash_of(first_characters(word, 4))));
        if (at > 0) {
            pairs.push_back(mix_hash(hash_of(tokens[at - 1].text) + 2, hash_of(word)));
        }
        if (tokens[at].type != token_type::han) {
            add_grams(word, 2, 4, grams);
        } else {
            grams.push_back(hash_of(word));
            if (tokens[at].glued && at > 0) {
                grams.push_back(mix_hash(3, pairs.back()));
            }
        }
        common_until =
            std::max(common_until, words_->words(word_list::stop_words).longest_at(tokens, at).end);
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            for (auto& feature : std::span(blocks[block]).subspan(sizes[block])) {
                feature = (feature & ~common_mark) | (at < common_until ? common_mark : 0);
            }
        }
    }
    return blocks;
}

// Unseen features stay in the length, so that a question full of new words scores low.
sparse_vector faq_matcher::vector_of(feature_blocks blocks) const {
    constexpr auto unseen = UINT32_MAX;
    sparse_vector whole;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        auto& features = blocks[block];
        std::sort(features.begin(), features.end());
        sparse_vector part;
        for (auto first = features.begin(); first != features.end();) {
            const auto last = std::upper_bound(first, features.end(), *first);
            const auto index = features_.find(*first);
            const auto weight = (1 + std::log(static_cast<float>(last - first))) *
                                (index ? rarity_[*index] : rarity_of_unseen_);
            part.push_back(
                {index.value_or(unseen), weight * ((*first & common_mark) != 0 ? common_weight : 1)});
            first = last;
        }
        normalise(part, block_lengths[block]);
        whole.insert(whole.end(), part.begin(), part.end());
    }
    normalise(whole);
    std::erase_if(whole, [](const weighted_feature& feature) { return feature.index == unseen; });
    merge_duplicates(whole);
    return whole;
}

faq_matcher::faq_matcher(const std::vector<const std::vector<std::string>*>& questions_by_entry,
                         std::shared_ptr<const lexicon> words)
    : words_(std::move(words)), bias_(questions_by_entry.size()) {
    // Rarity counts entries, not examples: a word in all of one entry's examples is its best sign.
    std::vector<feature_blocks> raw;
    std::vector<std::pair<std::uint32_t, float>> last_entry_and_count;
    for (std::uint32_t number = 0; number < questions_by_entry.size(); ++number) {
        for (const auto& asked : *questions_by_entry[number]) {
            entry_of_example_.push_back(number);
            for (const auto& block : raw.emplace_back(features_of(asked))) {
                for (const auto feature : block) {
                    const auto index = features_.add(feature);
                    last_entry_and_count.resize(features_.size(), {UINT32_MAX, 0});
                    auto& [last_entry, count] = last_entry_and_count[index];
                    count += std::exchange(last_entry, number) != number ? 1 : 0;
                }
            }
        }
    }
    const auto rarity = [&](float count) {
        return std::log(static_cast<float>(bias_.size() + 1) / (count + 1)) + 1;
    };
    rarity_of_unseen_ = rarity(0);
    for (const auto& [last_entry, count] : last_entry_and_count) {
        rarity_.push_back(rarity(count));
    }

    std::vector<sparse_vector> examples;
    std::vector<sparse_vector> entries(bias_.size());
    for (std::size_t index = 0; index < raw.size(); ++index) {
        const auto& example = examples.emplace_back(vector_of(std::move(raw[index])));
        auto& centre = entries[entry_of_example_[index]];
        centre.insert(centre.end(), example.begin(), example.end());
    }
    const bool with_svm = entries.size() * examples.size() <= max_training_work;
    nearest_share_ = with_svm ? (1 - svm_share) / 2 : 1.0F / 3;
    for (auto& centre : entries) {
        merge_duplicates(centre);
        normalise(centre, with_svm ? nearest_share_ : 1 - nearest_share_);
    }
    if (with_svm) {
        add_svm_weights(examples, entries);
    }
    by_entry_ = sparse_index(entries, features_.size());
    by_example_ = sparse_index(examples, features_.size());
}

void faq_matcher::add_svm_weights(const std::vector<sparse_vector>& examples,
                                  std::vector<sparse_vector>& entries) {
    constexpr float least_weight = 0.004F;
    // Empty negatives teach that a question like none of the examples belongs to no entry.
    constexpr std::size_t empty_examples = 10;
    svm_examples training(features_.size());
    for (std::size_t index = 0; index < examples.size() + empty_examples; ++index) {
        training.add(index < examples.size() ? examples[index] : sparse_vector());
    }
    const auto wording_of = [](const sparse_vector& example) {
        return std::accumulate(example.begin(), example.end(), std::uint64_t(),
                               [](std::uint64_t hash, const weighted_feature& feature) {
                                   return mix_hash(hash + 1, feature.index);
                               });
    };
    std::map<std::uint64_t, std::vector<std::size_t>> examples_by_wording;
    for (std::size_t index = 0; index < examples.size(); ++index) {
        examples_by_wording[wording_of(examples[index])].push_back(index);
    }
    for (std::uint32_t number = 0; number < entries.size(); ++number) {
        std::vector<bool> is_positive(examples.size() + empty_examples);
        for (std::size_t index = 0; index < examples.size(); ++index) {
            // One question can stand in several entries, for other dates or channels. They are not rivals.
            if (entry_of_example_[index] == number) {
                for (const auto twin : examples_by_wording[wording_of(examples[index])]) {
                    is_positive[twin] = true;
                }
            }
        }
        const auto weights = training.train(is_positive, svm_cost);
        // The SVM's -1 to 1 becomes 0 to 1.
        bias_[number] = (weights.back() + 1) / 2 * svm_share;
        for (std::uint32_t index = 0; index + 1 < weights.size(); ++index) {
            if (std::abs(weights[index]) > least_weight) {
                entries[number].push_back({index, weights[index] / 2 * svm_share});
            }
        }
        merge_duplicates(entries[number]);
    }
}

std::vector<float> faq_matcher::nearest_examples(const sparse_vector& query) const {
    std::vector<float> nearest(bias_.size());
    const auto cosines = by_example_.scores(query);
    for (std::size_t index = 0; index < cosines.size(); ++index) {
        nearest[entry_of_example_[index]] = std::max(nearest[entry_of_example_[index]], cosines[index]);
    }
    return nearest;
}

std::vector<std::uint32_t> faq_matcher::entries_asking(std::string_view question, float least) const {
    std::vector<std::uint32_t> entries;
    std::set<std::uint32_t> met;
    for (const auto& [example, cosine] : by_example_.rows_close_to(vector_of(features_of(question)), least)) {
        if (met.insert(entry_of_example_[example]).second) {
            entries.push_back(entry_of_example_[example]);
        }
    }
    return entries;
}

std::vector<float> faq_matcher::scores(std::string_view question) const {
    if (bias_.empty()) {
        return {};
    }
    const auto query = vector_of(features_of(question));
    auto totals = by_entry_.scores(query);
    const auto nearest = nearest_examples(query);
    for (std::size_t number = 0; number < totals.size(); ++number) {
        // An example typed as it stands is certain, however like its neighbours it is.
        constexpr float same_wording = 0.995F;
        totals[number] = nearest[number] > same_wording
                             ? 1
                             : std::clamp(totals[number] + bias_[number] + nearest_share_ * nearest[number],
                                          1e-6F, same_wording);
    }
    return totals;
}

void faq_matcher::blend(std::vector<float>& scores, std::span<const float> similarities) const {
    constexpr float embedding_share = 0.5F;
    // Nearly the same meaning is enough without one shared word, as across languages.
    constexpr float meaning_alone_costs = 0.3F;
    std::vector<float> sorted(similarities.begin(), similarities.end());
    std::vector<std::array<float, 3>> nearest_sum_count(scores.size(), {-1, 0, 0});
    for (std::size_t index = 0; index < entry_of_example_.size(); ++index) {
        auto& [nearest, sum, count] = nearest_sum_count[entry_of_example_[index]];
        nearest = std::max(nearest, similarities[index]);
        sum += similarities[index];
        ++count;
    }
    // Models differ in what they give unrelated texts, so the lower quartile stands for zero.
    const auto quartile = sorted.begin() + std::ssize(sorted) / 4;
    std::nth_element(sorted.begin(), quartile, sorted.end());
    const auto unrelated = std::clamp(*quartile, 0.0F, 0.95F);
    for (std::size_t number = 0; number < scores.size(); ++number) {
        const auto& [nearest, sum, count] = nearest_sum_count[number];
        const auto meaning = ((2 * nearest + sum / count) / 3 - unrelated) / (1 - unrelated);
        scores[number] = std::max({scores[number] == 1 ? 1 : 1e-6F, meaning - meaning_alone_costs,
                                   scores[number] * (1 - embedding_share) + meaning * embedding_share});
    }
}

}  // namespace countersign
