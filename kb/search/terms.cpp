#include "kb/search/terms.hpp"

#include "core/routing/features.hpp"

namespace countersign {

std::uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

std::vector<term> terms_of(const lexicon& words, std::span<const token> tokens) {
    constexpr std::size_t longest_model_prefix = 4;
    std::vector<term> terms;
    terms.reserve(tokens.size() * 2);
    std::size_t run_start = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto& current = tokens[at];
        const bool starts_model = at + 1 < tokens.size() && tokens[at + 1].glued &&
                                  tokens[at + 1].type == token_type::digits &&
                                  current.type == token_type::word;
        if (const auto stop = words.words(word_list::stop_words).longest_at(tokens, at);
            current.type == token_type::mark || (stop && !starts_model)) {
            run_start = std::max(stop.end, at + 1);
            at = run_start - 1;
            continue;
        }
        terms.push_back({hash_of(current.type == token_type::word ? stem_of(current.text) : current.text),
                         term_type::word});
        if (at == run_start) {
            continue;
        }
        const auto& previous = tokens[at - 1];
        const auto pair = mix_hash(hash_of(previous.text) + 1, hash_of(current.text));
        if (previous.type == token_type::han && current.type == token_type::han) {
            terms.push_back({pair, term_type::han_pair});
        } else if (previous.type == token_type::word && current.type == token_type::digits &&
                   (current.glued || previous.text.size() <= longest_model_prefix)) {
            terms.push_back({pair, term_type::model_number});
        }
    }
    return terms;
}

void add_grams(std::string_view word, std::size_t shortest, std::size_t longest,
               std::vector<std::uint64_t>& grams) {
    std::array<char32_t, 4> recent{U' '};
    std::size_t seen = 1;
    const auto take = [&](char32_t character, std::size_t = 0, std::size_t = 0) {
        std::shift_right(recent.begin(), recent.end(), 1);
        recent[0] = character;
        ++seen;
        std::uint64_t gram = 0;
        for (std::size_t size = 1; size <= std::min(longest, seen); ++size) {
            gram = mix_hash(gram + size, recent[size - 1]);
            if (size >= shortest) {
                grams.push_back(gram);
            }
        }
    };
    for_each_character(word, take);
    take(U' ');
}

}  // namespace countersign
