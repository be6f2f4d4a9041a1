#pragma once

#include <cctz/time_zone.h>

#include <chrono>
#include <string>
#include <vector>

#include "config/values.hpp"

namespace countersign {

using instant = std::chrono::sys_time<std::chrono::milliseconds>;

instant current_time();
std::int64_t unix_seconds(instant when);

// RFC 3339 in UTC, with milliseconds.
std::string to_iso(instant when);
// Empty for none.
std::string to_text(std::optional<cctz::civil_day> day);

// The shop's time zone and opening hours.
class calendar {
public:
    // Both arguments are settings that have passed their checks.
    calendar(const std::string& time_zone, std::string_view hours);

    std::string zone_name() const { return zone_.name(); }

    cctz::civil_second time_of(instant when) const;
    cctz::civil_day day_of(instant when) const { return cctz::civil_day(time_of(when)); }
    instant at(cctz::civil_day day, std::chrono::minutes time) const;
    instant start_of(cctz::civil_day day) const { return at(day, {}); }
    // Such as "11:30 IST, 2027-01-02".
    std::string describe(instant when) const;
    // What `to_iso` wrote, as "2027-01-02 11:30:00" on the shop's clock.
    std::string for_spreadsheet(const std::string& iso) const;

    // When the period that `when` falls in began, or nothing while the shop is closed.
    std::optional<instant> open_since(instant when) const;
    // `when` itself while the shop is open.
    instant next_open(instant when) const;
    std::chrono::seconds open_between(instant from, instant until) const;

private:
    // The opening periods from the day before `when` to the day of `until`, by start.
    std::vector<std::pair<instant, instant>> periods_around(instant when, instant until) const;

    cctz::time_zone zone_;
    std::vector<opening_period> periods_;
};

}  // namespace countersign
