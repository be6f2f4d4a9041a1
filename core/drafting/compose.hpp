#pragma once

#include "core/conversation/shop.hpp"

namespace countersign {

// One draft from approved wording for as many of the open questions as it can answer, if there are any.
std::optional<draft> compose_answer(txn& tx, const conversation& chat, const std::vector<question>& open);

// Why the draft's sources no longer hold, or empty while they do.
std::string why_out_of_date(txn& tx, const conversation& chat, const draft& proposed);

// Why the platform would refuse this text, or empty.
std::string why_too_long(const channel_rules& rules, std::string_view text);

}  // namespace countersign
