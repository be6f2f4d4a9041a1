#pragma once

#include "core/conversation/shop.hpp"
#include "core/guard/findings.hpp"

namespace countersign {

// For every outgoing text, whoever wrote it.
std::vector<finding> find_banned_words(const shop& business, std::string_view text);

// For text that a model wrote or that was cut from a passage. Any finding blocks it.
std::vector<finding> check_generated(const shop& business, std::string_view text,
                                     std::span<const source> sources, std::string_view question);

struct traced_figure {
    countersign::figure figure;
    std::optional<std::size_t> source;  // the first that gives it
};

std::vector<traced_figure> trace_figures(const shop& business, std::string_view text,
                                         std::span<const source> sources);
bool states_price(const shop& business, std::string_view text);

// For a person's text: the figures that none of these sources gives.
std::vector<finding> find_unsourced_figures(const shop& business, std::string_view text,
                                            std::span<const source> sources);

// Those of the sources that give one of the text's figures.
std::vector<source> sources_of_figures(const shop& business, std::string_view text,
                                       std::vector<source> candidates);

// Whether it touches figures, delivery, promises or a complaint.
bool is_high_risk(const shop& business, std::string_view text);

}  // namespace countersign
