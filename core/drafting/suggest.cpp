#include "core/drafting/suggest.hpp"

#include "core/drafting/compose.hpp"
#include "core/guard/checks.hpp"
#include "core/rates/rates.hpp"

namespace countersign {

search_outcome suggest_approved(const shop& business, intent found, const search_request& asked) {
    if (found == intent::rate_today) {
        return {prospect::approved, {rates_ref}};
    }
    if (!is_price(found) && found != intent::other && found != intent::refund) {
        return {};
    }
    const auto match = business.knowledge->match_faq(asked);
    if (!match || (is_price(found) && !match->about_price) ||
        ((found != intent::other || match->about_price) && match->hit.score < close_faq_score)) {
        return {};
    }
    return {.best = prospect::approved,
            .answer = {match->hit.source.ref},
            .loose = match->hit.score < close_faq_score};
}

search_outcome suggest_passage(const shop& business, const search_request& asked) {
    const auto cut = business.knowledge->cut_passage(asked);
    if (!cut) {
        return {};
    }
    const auto& [passage, excerpt] = *cut;
    if (auto findings = check_generated(business, excerpt, {&passage, 1}, asked.question);
        !findings.empty()) {
        return {
            .blocked = blocked_text{
                {.origin = draft_origin::passage, .text = excerpt, .sources = sources_to_text({&passage, 1})},
                std::move(findings)}};
    }
    return {prospect::retrieved, {passage.ref, with_notices(business, asked.reader, excerpt)}};
}

search_outcome suggest(const shop& business, intent found, const search_request& asked) {
    auto outcome = suggest_approved(business, found, asked);
    if (outcome.best != prospect::nothing || found != intent::other) {
        return outcome;
    }
    return business.has_chat_model || business.has_embedding_model ? search_outcome{prospect::model}
                                                                   : suggest_passage(business, asked);
}

}  // namespace countersign
