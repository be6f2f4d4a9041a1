#pragma once

#include "core/base/json.hpp"
#include "core/text/document_text.hpp"
#include "core/writing/figure_register.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(wording_fault, banned_word, absolute_claim, unsourced_figure, unsourced_contact,
                        outdated_figure, missing_notice, promise, typo)

struct wording_finding {
    wording_fault kind;
    std::size_t begin = 0;  // bytes of the text
    std::size_t end = 0;
    std::string detail;
};

// Holds texts to the shop's rules and knowledge as they now stand.
class wording_checker {
public:
    explicit wording_checker(txn& tx) : business_(tx.shop), now_(tx.now), figures_(tx) {}

    // `cited` is what a sent message's draft relied on.
    std::vector<wording_finding> check(const std::string& text, const std::string& channel,
                                       std::span<const source> cited = {}) const;

private:
    shop business_;
    instant now_;
    figure_register figures_;
};

std::vector<wording_finding> find_absolute_claims(const lexicon& words, std::string_view text);

// Those of the model's remarks that quote the text. Nothing if it gave neither one nor an all-clear.
std::optional<std::vector<wording_finding>> read_proofreading(const std::string& text,
                                                              std::string_view answer);

// In the order of the text, each with its place.
json describe_wording(const document_text& read, std::vector<wording_finding> findings);

}  // namespace countersign
