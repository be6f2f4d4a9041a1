#include "core/base/time.hpp"

#include <fmt/core.h>

namespace countersign {

instant current_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

std::int64_t unix_seconds(instant when) {
    return std::chrono::floor<std::chrono::seconds>(when).time_since_epoch().count();
}

std::string to_iso(instant when) {
    const auto day = std::chrono::floor<std::chrono::days>(when);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss time(when - day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", int(date.year()), unsigned(date.month()),
                       unsigned(date.day()), time.hours().count(), time.minutes().count(),
                       time.seconds().count(), time.subseconds().count());
}

calendar::calendar(const std::string& time_zone, std::string_view hours)
    : periods_(parse_opening_hours(hours).value()) {
    cctz::load_time_zone(time_zone, &zone_);
}

cctz::civil_day calendar::day_of(instant when) const { return cctz::civil_day(cctz::convert(when, zone_)); }

}  // namespace countersign
