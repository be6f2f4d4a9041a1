#pragma once

#include <vector>

#include "core/guard/lexicon.hpp"

namespace countersign {

// Every figure that a text states, in order, in time linear in its length.
std::vector<figure> scan_figures(const lexicon& words, std::string_view text);

constexpr std::string_view hidden_amount = "[hidden]";

enum class masking { prices, prices_and_bare_numbers };

// Replaces money and discounts with a placeholder, so that a model cannot repeat them.
std::string mask_amounts(const lexicon& words, std::string_view text, masking extent);

std::string replace_amounts(const lexicon& words, std::string_view text, masking extent,
                            std::string_view stand_in);

}  // namespace countersign
