#include "core/text/day.hpp"

#include <re2/re2.h>

#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

result<cctz::civil_day> parse_day(std::string_view typed) {
    static const RE2 decoration(R"(^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |[ t]\d\d?:\d\d.*$)");
    static const RE2 year_first(R"((\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?) ?[日号]?)");
    static const RE2 compact(R"((\d{4})(\d\d)(\d\d))");
    static const RE2 year_last(R"((\d\d?)[-/. ](\d\d?)[-/. ](\d{4}))");
    static const RE2 day_first(R"((\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3})[a-z]*[-/., ]+(\d{4}|\d\d))");
    static const RE2 month_first(R"(([a-z]{3})[a-z]*[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4}))");
    auto text = fold(trim(typed));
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

}  // namespace countersign
