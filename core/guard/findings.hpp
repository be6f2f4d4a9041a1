#pragma once

#include <vector>

#include "core/base/json.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(finding_kind, price, offer, weight, unsupported_figure, unsupported_contact,
                        banned_word, foreign_language, stock_claim, internal_text, hidden_amount, too_long,
                        not_a_reply, promise, unsourced_money, unsourced_figure, possibly_answered)

struct finding {
    finding_kind kind;
    std::string text;  // the words that caused it
};

// Each with its kind, its text and a sentence for staff.
json to_json_list(const std::vector<finding>& findings);

bool has_finding(const std::vector<finding>& findings, finding_kind kind);

}  // namespace countersign
