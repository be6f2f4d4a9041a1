#pragma once

#include <string_view>

#include "core/routing/rules.hpp"
#include "core/text/language.hpp"

namespace countersign {

struct classification {
    countersign::intent intent = intent::other;
    std::string language;
};

// Reads a customer's words. Safe to use from several threads.
class classifier {
public:
    explicit classifier(const std::vector<language_pack>& packs);

    classification classify(std::string_view text) const;

private:
    intent_rules rules_;
    language_detector languages_;
};

}  // namespace countersign
