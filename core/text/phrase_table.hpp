#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <span>

#include "core/text/fold.hpp"
#include "core/text/tokens.hpp"

namespace countersign {

// Finds phrases among tokens, and so on word boundaries where the script has them.
template <class Meaning>
class phrase_table {
public:
    struct match {
        const Meaning* meaning = nullptr;
        std::size_t end = 0;  // the token after the phrase

        explicit operator bool() const { return meaning != nullptr; }
        const Meaning* operator->() const { return meaning; }
    };

    // False if the phrase has no tokens.
    bool add(std::string_view phrase, Meaning meaning) {
        const auto folded = fold(phrase);
        std::string key;
        for (const auto& part : tokenize(folded)) {
            phrases_.try_emplace(extend(key, part));
        }
        if (!key.empty()) {
            phrases_[key] = std::move(meaning);
        }
        return !key.empty();
    }

    match longest_at(std::span<const token> tokens, std::size_t at) const {
        match longest;
        std::string key;
        for (; at < tokens.size(); ++at) {
            const auto found = phrases_.find(extend(key, tokens[at]));
            if (found == phrases_.end()) {
                break;
            }
            if (found->second) {
                longest = {&*found->second, at + 1};
            }
        }
        return longest;
    }

    // Calls `visit(first_token, match)` for each phrase, left to right and without overlaps.
    template <class Visit>
    void for_each_in(std::span<const token> tokens, Visit visit) const {
        for (std::size_t at = 0; at < tokens.size();) {
            const auto found = longest_at(tokens, at);
            if (found) {
                visit(at, found);
            }
            at = found ? found.end : at + 1;
        }
    }

    bool occurs_in(std::span<const token> tokens) const {
        bool found = false;
        for_each_in(tokens, [&](std::size_t, match) { found = true; });
        return found;
    }

private:
    static const std::string& extend(std::string& key, const token& part) {
        return (key += ' ') += part.text;
    }

    // Every phrase's beginnings are here too, with no meaning.
    boost::unordered_flat_map<std::string, std::optional<Meaning>> phrases_;
};

using phrase_set = phrase_table<std::string>;

}  // namespace countersign
