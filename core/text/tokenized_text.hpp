#pragma once

#include "core/text/tokens.hpp"

namespace countersign {

struct tokenized_text {
    explicit tokenized_text(std::string_view written) : folded(written), tokens(tokenize(folded.text())) {}
    // A copy's tokens would point into the original.
    tokenized_text(const tokenized_text&) = delete;

    // The bytes, as written, of the tokens from `first` up to `end`.
    std::pair<std::size_t, std::size_t> span_of(std::size_t first, std::size_t end) const {
        return folded.original_span(std::span(tokens).subspan(first, end - first));
    }

    folded_text folded;
    std::vector<token> tokens;
};

}  // namespace countersign
