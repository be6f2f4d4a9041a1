#include "config/values.hpp"

#include <re2/re2.h>

#include <cctz/time_zone.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse.hpp>
#include <charconv>
#include <filesystem>

namespace countersign {

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<bool> parse_flag(std::string_view text) {
    static const RE2 form("(?i)(true|yes|on)|false|no|off");
    std::string affirmative;
    return RE2::FullMatch(text, form, &affirmative) ? std::optional(!affirmative.empty()) : std::nullopt;
}

std::optional<std::chrono::seconds> parse_duration(std::string_view text) {
    static const RE2 form(R"((\d{1,6}) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?))");
    std::int64_t count = 0;
    std::string unit;
    if (!RE2::FullMatch(boost::to_lower_copy(std::string(text)), form, &count, &unit)) {
        return std::nullopt;
    }
    switch (unit.front()) {
        case 'd': return std::chrono::days(count);
        case 'h': return std::chrono::hours(count);
        case 'm': return std::chrono::minutes(count);
        default: return std::chrono::seconds(count);
    }
}

std::optional<std::chrono::minutes> parse_time_of_day(std::string_view text) {
    static const RE2 of_24(R"(([01]?\d|2[0-3])[:.]([0-5]\d))");
    static const RE2 of_12(R"((?i)(0?[1-9]|1[0-2])(?:[:.]([0-5]\d))? ?(?:a|(p))\.?m\.?)");
    int hour = 0;
    std::string minute;
    if (std::string afternoon; RE2::FullMatch(text, of_12, &hour, &minute, &afternoon)) {
        hour = hour % 12 + (afternoon.empty() ? 0 : 12);
    } else if (!RE2::FullMatch(text, of_24, &hour, &minute)) {
        return std::nullopt;
    }
    return std::chrono::hours(hour) + std::chrono::minutes(parse_integer(minute).value_or(0));
}

std::optional<std::string> parse_time_zone(std::string_view text) {
    cctz::time_zone zone;
    if (cctz::load_time_zone(std::string(text), &zone)) {
        return std::string(text);
    }
    const std::filesystem::path database("/usr/share/zoneinfo");
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(database, absent)) {
        if (auto name = entry.path().lexically_relative(database).string();
            boost::iequals(name, text) && cctz::load_time_zone(name, &zone)) {
            return name;
        }
    }
    return std::nullopt;
}

std::optional<listen_address> parse_listen_address(std::string_view text) {
    static const RE2 form(R"(\[?([^\[\]]+?)\]?:(\d{1,5}))");
    listen_address address;
    if (!RE2::FullMatch(text, form, &address.host, &address.port)) {
        return std::nullopt;
    }
    if (address.host == "localhost") {
        address.host = "127.0.0.1";
    }
    const bool numeric =
        boost::urls::parse_ipv4_address(address.host) || boost::urls::parse_ipv6_address(address.host);
    return numeric ? std::optional(address) : std::nullopt;
}

std::optional<std::vector<opening_period>> parse_opening_hours(std::string_view text) {
    static const RE2 form(
        R"(\s*(?:(mon|tue|wed|thu|fri|sat|sun)[a-z]*(?:\s*[-–]\s*(mon|tue|wed|thu|fri|sat|sun)[a-z]*)?\s+)?)"
        R"((\d[^-–,;]*?)\s*(?:[-–]|to)\s*(\d[^,;]*?)\s*(?:[,;]|$))");
    const auto day_number = [](const std::string& day) {
        return std::string_view("mon tue wed thu fri sat sun").find(day) / 4;
    };
    const auto lower = boost::to_lower_copy(std::string(text));
    re2::StringPiece rest(lower);
    std::vector<opening_period> periods;
    while (!rest.empty()) {
        std::string first;
        std::string last;
        std::string from;
        std::string until;
        if (!RE2::Consume(&rest, form, &first, &last, &from, &until)) {
            return std::nullopt;
        }
        const auto opens = parse_time_of_day(from);
        const auto closes =
            until == "24:00" || until == "24.00" ? std::chrono::days(1) : parse_time_of_day(until);
        if (!opens || !closes) {
            return std::nullopt;
        }
        opening_period period{{}, *opens, *closes};
        if (first.empty()) {
            // "Mon-Sat 10:00-13:00, 16:00-20:00": the second period keeps the first one's days.
            period.days = periods.empty() ? std::bitset<7>().set() : periods.back().days;
        } else {
            const auto final_day = day_number(last.empty() ? first : last);
            for (auto day = day_number(first); !period.days[final_day]; day = (day + 1) % 7) {
                period.days.set(day);
            }
        }
        periods.push_back(period);
    }
    return periods.empty() ? std::nullopt : std::optional(periods);
}

bool is_loopback(std::string_view host) {
    const auto version4 = boost::urls::parse_ipv4_address(host);
    const auto version6 = boost::urls::parse_ipv6_address(host);
    return host == "localhost" || (version4 && version4->is_loopback()) ||
           (version6 && version6->is_loopback());
}

bool is_safe_url(std::string_view text) {
    const auto url = boost::urls::parse_uri(text);
    // Boost 1.81 reads the host 127.0.0.1.example.com as an address and a relative path.
    if (!url || url->host_address().empty() || !(url->path().empty() || url->is_path_absolute())) {
        return false;
    }
    return url->scheme_id() == boost::urls::scheme::https ||
           (url->scheme_id() == boost::urls::scheme::http && is_loopback(url->host_address()));
}

}  // namespace countersign
