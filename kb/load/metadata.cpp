#include "kb/load/metadata.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string.hpp>

#include "core/base/result.hpp"
#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

std::vector<std::string> channel_names(const std::string& typed) {
    auto listed = fold(typed);
    boost::replace_all(listed, "、", ",");
    boost::replace_all(listed, "微信", "wechat");
    std::vector<std::string> names;
    std::erase(boost::split(names, listed, boost::is_any_of(",;/| \n")), "");
    return names == std::vector<std::string>{"all"} || listed == "全部" ? std::vector<std::string>() : names;
}

}  // namespace

result<cctz::civil_day> parse_day(const std::string& typed) {
    static const RE2 decoration(R"(^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |[ t]\d\d?:\d\d.*$)");
    static const RE2 year_first(R"((\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?) ?[日号]?)");
    static const RE2 compact(R"((\d{4})(\d\d)(\d\d))");
    static const RE2 year_last(R"((\d\d?)[-/. ](\d\d?)[-/. ](\d{4}))");
    static const RE2 day_first(R"((\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3})[a-z]*[-/., ]+(\d{4}|\d\d))");
    static const RE2 month_first(R"(([a-z]{3})[a-z]*[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4}))");
    auto text = fold(typed);
    RE2::GlobalReplace(&text, decoration, "");
    int year = 0;
    int month = 0;
    int day = 0;
    std::string name;
    if (RE2::FullMatch(text, year_last, &day, &month, &year)) {
        if (day <= 12 && month <= 12 && day != month) {
            return problem{refusal::bad_request, "it could be day-month or month-day"};
        }
        std::tie(day, month) = std::pair(std::max(day, month), std::min(day, month));
    } else if (RE2::FullMatch(text, day_first, &day, &name, &year) ||
               RE2::FullMatch(text, month_first, &name, &day, &year)) {
        const auto place = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(name);
        month = place == std::string_view::npos ? 0 : static_cast<int>(place / 4) + 1;
        year += year < 100 ? 2000 : 0;
    } else if (!RE2::FullMatch(text, year_first, &year, &month, &day)) {
        RE2::FullMatch(text, compact, &year, &month, &day);
    }
    const cctz::civil_day parsed(year, month, day);
    if (parsed.month() != month || parsed.day() != day) {
        return problem{refusal::bad_request, "that is not a date"};
    }
    return parsed;
}

const std::vector<table_column>& metadata_columns() {
    static const std::vector<table_column> columns{
        {"valid_from", {"start date", "生效日期", "开始日期", "有效期自", "生效时间"}},
        {"valid_until",
         {"valid to", "valid till", "expires", "expiry", "expiry date", "end date", "有效期至", "有效期",
          "失效日期", "截止日期", "到期日", "结束日期", "expiration date", "截止时间"},
         false,
         {"valid", "expir", "until", " ends", "deadline", "截止", "有效", "到期", "失效"}},
        {"checked", {"last checked", "核对日期", "最后核对", "审核日期", "复核日期"}},
        {"channels", {"channel", "渠道", "适用渠道"}},
        {"version", {"版本", "版本号"}},
        {"owner", {"负责人", "责任人"}}};
    return columns;
}

std::string set_metadata(entry_metadata& metadata, std::string_view key, const std::string& value) {
    const auto assign = [&](auto& field, auto given) {
        const bool contradicts = field != std::decay_t<decltype(field)>() && field != given;
        field = std::move(given);
        return contradicts ? fmt::format("`{}` differs from an earlier row with the same id", key) : "";
    };
    if (value.empty()) {
        return {};
    }
    if (key == "channels") {
        return assign(metadata.channels, channel_names(value));
    }
    if (key == "version" || key == "owner") {
        return assign(key == "version" ? metadata.version : metadata.owner, value);
    }
    const auto day = parse_day(trim(value));
    if (!day) {
        return fmt::format("`{}` is \"{}\", and {}; write it as year-month-day, such as 2027-03-31", key,
                           value, day.error().detail);
    }
    auto fault = assign(key == "checked" ? metadata.checked
                                         : (key == "valid_from" ? metadata.valid_from : metadata.valid_until),
                        *day);
    return metadata.valid_until && metadata.valid_until < metadata.valid_from
               ? "`valid_until` is before `valid_from`"
               : fault;
}

}  // namespace countersign
