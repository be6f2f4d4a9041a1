#include "core/base/time.hpp"

#include <fmt/core.h>
#include <algorithm>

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
    cctz::load_time_zone(parse_time_zone(time_zone).value(), &zone_);
}

cctz::civil_second calendar::time_of(instant when) const { return cctz::convert(when, zone_); }

instant calendar::at(cctz::civil_day day, std::chrono::minutes time) const {
    return cctz::convert(cctz::civil_minute(day) + time.count(), zone_);
}

std::string calendar::describe(instant when) const { return cctz::format("%H:%M %Z, %Y-%m-%d", when, zone_); }

std::string calendar::for_spreadsheet(const std::string& iso) const {
    cctz::time_point<cctz::seconds> when;
    return cctz::parse("%Y-%m-%dT%H:%M:%E*S%Ez", iso, zone_, &when)
               ? cctz::format("%Y-%m-%d %H:%M:%S", when, zone_)
               : iso;
}

std::vector<std::pair<instant, instant>> calendar::periods_around(instant when, instant until) const {
    std::vector<std::pair<instant, instant>> found;
    for (auto day = day_of(when) - 1, last = day_of(until); day <= last; ++day) {
        for (const auto& [days, opens, closes] : periods_) {
            if (days[static_cast<std::size_t>(cctz::get_weekday(day))]) {
                found.emplace_back(at(day, opens),
                                   at(day, closes > opens ? closes : closes + std::chrono::hours(24)));
            }
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<instant> calendar::open_since(instant when) const {
    for (const auto& [opens, closes] : periods_around(when, when)) {
        if (opens <= when && when < closes) {
            return opens;
        }
    }
    return std::nullopt;
}

instant calendar::next_open(instant when) const {
    for (const auto& [opens, closes] : periods_around(when, when + std::chrono::days(8))) {
        if (when < closes) {
            return std::max(opens, when);
        }
    }
    return when;
}

std::chrono::seconds calendar::open_between(instant from, instant until) const {
    std::chrono::milliseconds open{};
    for (const auto& [opens, closes] : periods_around(from, until)) {
        // Periods can overlap, so each counts from where the last one ended.
        const auto begins = std::max(opens, from);
        from = std::max(from, std::min(closes, until));
        open += std::max(from - begins, std::chrono::milliseconds());
    }
    return std::chrono::floor<std::chrono::seconds>(open);
}

std::string to_text(std::optional<cctz::civil_day> day) {
    return day ? fmt::format("{:04}-{:02}-{:02}", day->year(), day->month(), day->day()) : "";
}

}  // namespace countersign
