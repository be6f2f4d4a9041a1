#include "kb/entry.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string.hpp>

namespace countersign {
namespace {

std::optional<cctz::civil_day> parse_day(const std::string& text) {
    static const RE2 year_first(R"((\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?)");
    int year = 0;
    int month = 0;
    int day = 0;
    if (!RE2::FullMatch(text, year_first, &year, &month, &day)) {
        return std::nullopt;
    }
    const cctz::civil_day parsed(year, month, day);
    return parsed.month() == month && parsed.day() == day ? std::optional(parsed) : std::nullopt;
}

}  // namespace

const std::vector<std::string>& entry_metadata::keys() {
    static const std::vector<std::string> names{"valid_from", "valid_until", "checked",
                                                "channels",   "version",     "owner"};
    return names;
}

std::string entry_metadata::set(std::string_view key, const std::string& value) {
    if (value.empty()) {
        return {};
    }
    if (key == "channels") {
        boost::split(channels, value, boost::is_any_of(",; "), boost::token_compress_on);
    } else if (key == "version" || key == "owner") {
        (key == "version" ? version : owner) = value;
    } else {
        auto& day = key == "checked" ? checked : (key == "valid_from" ? valid_from : valid_until);
        day = parse_day(value);
        if (!day) {
            return fmt::format("`{}` is \"{}\"; write the date as year-month-day, such as 2027-03-31", key,
                               value);
        }
    }
    return {};
}

bool entry_metadata::serves(const audience& reader) const {
    const auto names_channel = [&](const std::string& name) {
        return boost::iequals(name, reader.channel) || boost::iequals(name, reader.channel_type);
    };
    return valid_from.value_or(reader.today) <= reader.today &&
           reader.today <= valid_until.value_or(reader.today) &&
           (channels.empty() || reader.channel.empty() ||
            std::any_of(channels.begin(), channels.end(), names_channel));
}

}  // namespace countersign
