#pragma once

#include "core/base/json.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// One line of the run log: what was asked, what was drafted and from what, and what a person did with it.
json describe_run(store::connection& db, const draft& prepared);

// Watches a model's recent drafts for a style that has left the card's bounds.
class style_watch {
public:
    // Gives the alert's text, at most once for each full window of drafts.
    std::optional<std::string> observe(const style_card& style, std::string_view text, bool had_banned_word);

private:
    std::size_t drafts_ = 0;
    std::size_t banned_ = 0;
    std::size_t sentences_ = 0;
    std::size_t length_ = 0;
};

}  // namespace countersign
