#pragma once

#include "core/conversation/shop.hpp"
#include "core/guard/findings.hpp"
#include "core/routing/route.hpp"

namespace countersign {

struct blocked_text {
    draft content;
    std::vector<finding> findings;
};

struct search_outcome {
    prospect best = prospect::nothing;
    suggestion answer;
    std::optional<blocked_text> blocked;  // a passage that answered, but failed its checks
    bool loose = false;                   // an FAQ match that a topic's keyword outranks
};

// The FAQ entry or the rates that answer a message.
search_outcome suggest_approved(const shop& business, intent found, const search_request& asked);

// Failing that, the sentences of a fact that do.
search_outcome suggest_passage(const shop& business, const search_request& asked);

// What can be found at once, leaving to the drafter whatever a model could do better.
search_outcome suggest(const shop& business, intent found, const search_request& asked);

}  // namespace countersign
