#pragma once

#include "core/base/names.hpp"

namespace countersign {

// In order of precedence: when a message shows several, the first one wins.
BOOST_DEFINE_ENUM_CLASS(intent, making_charges, exchange_value, rate_today, discount, quote, opt_out,
                        compensation, refund, complaint, human, greeting, thanks, acknowledgement, other,
                        no_text, unreadable, none)

constexpr bool is_price(intent value) { return value <= intent::quote; }

}  // namespace countersign
