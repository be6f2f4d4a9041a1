#pragma once

#include <string>

#include "core/base/names.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(figure_kind, money, weight, percent, duration, date, time, quantity, number)

struct figure {
    figure_kind kind = figure_kind::number;
    std::size_t begin = 0;  // bytes of the text as written
    std::size_t end = 0;
    // A date is year * 10000 + month * 100 + day, with 0 for what is not said; a time, minutes from midnight.
    double value = 0;
    double upper = 0;  // of a range such as "3-5 days"; otherwise 0
    std::string unit;
    bool is_discount = false;
    bool looks_like_price = false;  // a bare number as a catalogue would print one

    bool states_price() const { return kind == figure_kind::money || is_discount; }

    // Equal in value and unit. A date may leave out the year that its source gives.
    bool is_supported_by(const figure& source) const;
    // Nearly the same for a figure and all that support it.
    double yearless_value() const;
};

}  // namespace countersign
