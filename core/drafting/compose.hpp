#pragma once

#include "core/conversation/shop.hpp"

namespace countersign {

// One draft from the open questions' suggestions, for as many as it can answer. Price answers and others
// never share a draft, since different people may approve them; the newest question decides which it is.
std::optional<draft> compose_answer(txn& tx, const conversation& chat, const std::vector<question>& open);

bool has_lost_its_source(txn& tx, const conversation& chat, const question& asked);
bool still_holds(txn& tx, const conversation& chat, const source& cited);

// Why the draft's sources no longer hold, or empty while they do.
std::string why_out_of_date(txn& tx, const conversation& chat, const draft& proposed);

// Why the platform would refuse this text, or empty.
std::string why_too_long(const channel_rules& rules, std::string_view text);

// The text, followed by each mandatory notice that it calls for and lacks.
std::string with_notices(const shop& business, const audience& reader, std::string text);

}  // namespace countersign
