#pragma once

#include <string_view>

#include "core/routing/intent_model.hpp"
#include "core/routing/rules.hpp"
#include "core/text/language.hpp"

namespace countersign {

struct classification {
    countersign::intent intent = intent::other;
    std::string language;
    bool grievance = false;        // shows a refund, complaint or compensation, even if price outranks it
    bool stops_marketing = false;  // asks for an end to offers, or for any stop beside a price question
};

// Reads a customer's words. Rules and model each suffice to call a message price. Safe to use from
// several threads, and cheap to copy.
class classifier {
public:
    classifier(const std::vector<language_pack>& packs, intent_model model);

    classification classify(std::string_view text) const;

    // Whether the text is clearly in a language that has no pack, which no defence here can read.
    bool is_foreign(std::string_view text) const;

    const language_detector& languages() const { return *languages_; }
    const intent_model& model() const { return model_; }
    classifier with_model(intent_model other) const;

private:
    classification classify_words(std::string_view text, const std::string& words) const;
    bool is_foreign(std::string_view text, std::string_view words) const;

    intent_rules rules_;
    std::shared_ptr<const language_detector> languages_;
    intent_model model_;
};

}  // namespace countersign
