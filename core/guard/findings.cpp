#include "core/guard/findings.hpp"

#include <fmt/core.h>

namespace countersign {
namespace {

std::string_view explain(finding_kind kind) {
    switch (kind) {
        case finding_kind::price: return "is a price or a discount, which only a person may state";
        case finding_kind::offer: return "speaks of a price or an offer, which only a person may do";
        case finding_kind::weight: return "is a weight, which only a person may state";
        case finding_kind::unsupported_figure: return "is not in any valid fact given for this draft";
        case finding_kind::unsupported_contact: return "is a link, number or id that no valid fact gives";
        case finding_kind::banned_word: return "is on the blocklist";
        case finding_kind::foreign_language: return "is in a language that the checks cannot read";
        case finding_kind::stock_claim: return "claims stock that no valid fact confirms";
        case finding_kind::internal_text: return "copies an internal note or instruction";
        case finding_kind::hidden_amount: return "stands for an amount that the model was not shown";
        case finding_kind::too_long: return "is too long for a draft";
        case finding_kind::not_a_reply: return "repeats the prompt or the question instead of answering";

        case finding_kind::promise: return "makes a promise that the sources do not support";
        case finding_kind::unsourced_money: return "is a price or a discount with no source";
        case finding_kind::unsourced_figure: return "is a figure with no source";
        case finding_kind::possibly_answered:
            return "may have been sent, or its question answered, after the backup that this server was "
                   "restored from";
    }
    return {};
}

}  // namespace

json to_json_list(const std::vector<finding>& findings) {
    auto list = json::array();
    for (const auto& [kind, text] : findings) {
        list.push_back(
            {{"kind", kind}, {"text", text}, {"detail", fmt::format("“{}” {}.", text, explain(kind))}});
    }
    return list;
}

bool has_finding(const std::vector<finding>& findings, finding_kind kind) {
    return std::any_of(findings.begin(), findings.end(),
                       [&](const finding& one) { return one.kind == kind; });
}

}  // namespace countersign
