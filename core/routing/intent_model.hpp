#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/routing/intent.hpp"

namespace countersign {

struct example {
    countersign::intent intent = intent::other;
    std::string text;
};

// Linear models over hashed n-grams: one says whether a message is about price, the others which intent
// it shows. Every function takes the output of `fold_to_words`.
class intent_model {
public:
    // `weights` must outlive the model, unless `owner` keeps them.
    explicit intent_model(std::string_view weights, std::shared_ptr<const std::string> owner = nullptr);

    // The same examples give the same bytes.
    static std::string train(std::span<const example> examples);
    static bool fits(std::string_view weights);

    // A price intent, another request, or nothing.
    std::optional<intent> request_in(std::string_view words) const;

    // How many of the words, digits and Chinese aside, occur in no example; and how many there are.
    std::pair<std::size_t, std::size_t> count_unfamiliar(std::string_view words) const;

    std::string_view weights() const { return weights_; }

private:
    std::string_view weights_;
    std::shared_ptr<const std::string> owner_;
};

}  // namespace countersign
