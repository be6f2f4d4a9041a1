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

namespace {

// Such as "mon-wed, fri".
std::bitset<7> days_in(const std::string& listed) {
    static const std::string name = "(mon|tue|wed|thu|fri|sat|sun)[a-z]*";
    static const RE2 run(name + R"((?:\s*(?:[-–]|to )\s*)" + name + ")?");
    const auto number_of = [](const std::string& day) {
        return std::string_view("mon tue wed thu fri sat sun").find(day) / 4;
    };
    std::bitset<7> days;
    re2::StringPiece rest(listed);
    for (std::string first, last; RE2::FindAndConsume(&rest, run, &first, &last);) {
        auto day = number_of(first);
        for (days.set(day); day != number_of(last.empty() ? first : last); days.set(day)) {
            day = (day + 1) % 7;
        }
    }
    return days;
}

}  // namespace

std::optional<std::vector<opening_period>> parse_opening_hours(std::string_view text) {
    static const std::string day = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*";
    static const std::string run = day + R"((?:(?:\s*[-–]\s*| to ))" + day + ")?";
    static const std::string days = run + R"((?:\s*[,&/]\s*)" + run + ")*";
    static const RE2 form(R"(\s*(?:()" + days +
                          R"():?\s+)?(\d[^-–,;]*?)\s*(?:[-–]|to)\s*(\d[^,;]*?)\s*(?:[,;]|$))");
    static const RE2 closed(R"(\s*(?:)" + days + R"(:?\s+closed|closed (?:on )?)" + days +
                            R"()\s*(?:[,;]|$))");
    const auto lower = boost::to_lower_copy(std::string(text));
    re2::StringPiece rest(lower);
    std::vector<opening_period> periods;
    std::bitset<7> shut;
    while (!rest.empty()) {
        if (const auto* before = rest.data(); RE2::Consume(&rest, closed)) {
            shut |= days_in(std::string(before, rest.data()));
            continue;
        }
        std::string listed;
        std::string from;
        std::string until;
        if (!RE2::Consume(&rest, form, &listed, &from, &until)) {
            return std::nullopt;
        }
        const auto opens = parse_time_of_day(from);
        const auto closes =
            until == "24:00" || until == "24.00" ? std::chrono::days(1) : parse_time_of_day(until);
        // "10:30-6:30" could end in the evening or the next morning.
        if (!opens || !closes ||
            (*closes < *opens && *closes + std::chrono::hours(12) > *opens &&
             RE2::FullMatch(until, R"([1-9]\d?[:.]\d\d)"))) {
            return std::nullopt;
        }
        // So could "10:00-13:00, 4:00-8:00".
        if (listed.empty() && !periods.empty() && *opens < periods.back().opens) {
            return std::nullopt;
        }
        // "Mon-Sat 10:00-13:00, 16:00-20:00": the second period keeps the first one's days.
        const auto unsaid = periods.empty() ? std::bitset<7>().set() : periods.back().days;
        periods.push_back({listed.empty() ? unsaid : days_in(listed), *opens, *closes});
    }
    for (auto& period : periods) {
        period.days &= ~shut;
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
