#pragma once

#include "core/routing/classifier.hpp"
#include "core/routing/examples.hpp"
#include "core/store/learning.hpp"

namespace countersign {

// What a shop has taught the router: its own examples and its staff's corrections.
struct lessons {
    std::vector<example> examples;
    std::vector<labelled_message> checks;  // never trained on

    // Throws input_error.
    static lessons gather(const std::filesystem::path& instance, std::vector<example> corrections);
    bytes digest() const;
};

// The model that the stored state puts in service: the shop's own, unless it was made under another release.
intent_model model_in_service(const std::optional<store::router_state>& stored, const intent_model& shipped);

// The state after training on the lessons, or nothing if the stored one is up to date. A model that misses
// a price case which `current` catches is refused, and the old weights stay.
std::optional<store::router_state> retrain(const std::optional<store::router_state>& stored,
                                           const lessons& taught, const classifier& current,
                                           const intent_model& shipped);

}  // namespace countersign
