#include "core/routing/classifier.hpp"

#include "core/text/fold.hpp"

namespace countersign {

classifier::classifier(const std::vector<language_pack>& packs, intent_model model)
    : rules_(packs), languages_(std::make_shared<language_detector>(packs)), model_(std::move(model)) {}

classifier classifier::with_model(intent_model other) const {
    auto changed = *this;
    changed.model_ = std::move(other);
    return changed;
}

classification classifier::classify(std::string_view text) const {
    const auto words = fold_to_words(text);
    auto found = classify_words(text, words);
    // Price wins the route, but must not hide a stop. "Stop promotions" only sounds like price.
    if (const auto rest = is_price(found.intent) ? rules_.without_opt_out(words) : std::nullopt) {
        const bool asks_price = is_price(classify_words(*rest, *rest).intent);
        found.stops_marketing = asks_price || rules_.request_in(words) != intent::opt_out;
        found.intent = asks_price ? found.intent : intent::opt_out;
    }
    return found;
}

classification classifier::classify_words(std::string_view text, const std::string& words) const {
    const auto by_rule = rules_.request_in(words);
    classification found{by_rule.value_or(intent::other), languages_->detect(words)};
    if (by_rule && is_price(*by_rule)) {
        found.grievance = rules_.shows_grievance(words);
        // The rules' `quote` is any price word. The model knows the kinds better.
        if (const auto finer = by_rule == intent::quote ? model_.request_in(words) : std::nullopt;
            finer && is_price(*finer)) {
            found.intent = *finer;
        }
        return found;
    }
    if (const auto small_talk = by_rule ? std::nullopt : rules_.small_talk_in(words)) {
        found.intent = *small_talk;
        return found;
    }
    const auto by_model = model_.request_in(words);
    if (!by_rule && is_foreign(text, words)) {
        return {intent::foreign};
    }
    if (by_model && (is_price(*by_model) || !by_rule)) {
        found.intent = *by_model;
    }
    found.grievance = is_grievance(found.intent) || (by_rule && is_grievance(*by_rule));
    return found;
}

bool classifier::is_foreign(std::string_view text) const { return is_foreign(text, fold_to_words(text)); }

bool classifier::is_foreign(std::string_view text, std::string_view words) const {
    const auto [unfamiliar, total] = model_.count_unfamiliar(words);
    return unfamiliar * 5 >= total && unfamiliar > 0 && languages_->lacks_pack(text, words);
}

}  // namespace countersign
