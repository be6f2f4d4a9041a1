#pragma once

#include "core/base/names.hpp"

namespace countersign {

// In order of precedence: when a message shows several, the first one wins.
BOOST_DEFINE_ENUM_CLASS(intent, making_charges, exchange_value, rate_today, discount, quote, opt_out,
                        compensation, refund, complaint, human, greeting, thanks, acknowledgement, other,
                        foreign, no_text, unreadable, none)

constexpr bool is_price(intent value) { return value <= intent::quote; }

constexpr bool is_grievance(intent value) {
    return value >= intent::compensation && value <= intent::complaint;
}
constexpr bool is_small_talk(intent value) {
    return value >= intent::greeting && value <= intent::acknowledgement;
}

// Whether the router learns it from examples.
constexpr bool is_trainable(intent value) { return value <= intent::human || value == intent::other; }

}  // namespace countersign
