#include <re2/re2.h>

#include "core/guard/figure_reader.hpp"

namespace countersign {
namespace {

constexpr double year_place = 10'000;
constexpr double month_place = 100;

figure date_of(std::size_t begin, std::size_t end, double year, double month, double day) {
    return {.kind = figure_kind::date,
            .begin = begin,
            .end = end,
            .value = year * year_place + month * month_place + day,
            .unit = "date"};
}

bool is_year(const std::optional<number>& found) {
    return found && found->value >= 1000 && found->value < 2200;
}

}  // namespace

std::optional<figure> figure_reader::read_numeric_date(std::size_t at) const {
    static const RE2 three_parts(R"((\d{1,4})[-/.](\d\d?)[-/.](\d{1,4}))");
    const auto end =
        is_mark(at + 1, "-") && is_mark(at + 3, "-") && at + 4 < tokens_.size() ? at + 5 : at + 1;
    const std::string_view text(tokens_[at].text.begin(), tokens_[end - 1].text.end());
    int day = 0;
    int month = 0;
    int year = 0;
    if (text.size() < 6 || !RE2::FullMatch(text, three_parts, &day, &month, &year)) {
        return std::nullopt;
    }
    if (day > 31) {
        std::swap(day, year);
    } else if (month > 12) {
        std::swap(day, month);
    }
    return date_of(at, end, year < 100 ? year + 2000 : year, month, day);
}

std::optional<number> figure_reader::read_day(std::size_t at) const {
    auto day = at < tokens_.size() ? number_at(at) : std::nullopt;
    if (!day || day->value < 1 || day->value > 31 || skip(word_list::articles, at) >= day->end) {
        return std::nullopt;
    }
    day->end = skip(word_list::ordinal_endings, day->end);
    day->end = after_unit(day->end, "day of month").value_or(day->end);
    return day;
}

void figure_reader::take_year(figure& date) const {
    const auto at = skip(word_list::date_fillers, skip_mark(date.end, ","));
    if (const auto year = at < tokens_.size() ? number_at(at) : std::nullopt;
        is_year(year) && !words_.units.longest_at(tokens_, year->end)) {
        date.value += year->value * year_place;
        date.end = year->end;
    }
}

std::optional<figure> figure_reader::read_date(std::size_t at) const {
    if (auto numeric = tokens_[at].type == token_type::digits ? read_numeric_date(at) : std::nullopt) {
        return numeric;
    }
    std::optional<figure> date;
    if (const auto month = words_.months.longest_at(tokens_, at)) {
        const auto next = skip(word_list::date_fillers, skip_mark(month.end, "."));
        const auto day = read_day(next);
        const auto unit = day ? words_.units.longest_at(tokens_, day->end) : phrase_table<unit_word>::match();
        if (day && (!unit || unit->kind == figure_kind::quantity)) {
            date = date_of(at, day->end, 0, *month.meaning, day->value);
        } else if (tokens_[at].type == token_type::han ||
                   (next < tokens_.size() && is_year(number_at(next)))) {
            date = date_of(at, month.end, 0, *month.meaning, 0);
        }
    } else if (const auto first = number_at(at)) {
        if (const auto next =
                is_year(first) && first->value > 1900 ? after_unit(first->end, "year") : std::nullopt) {
            // 2027年3月5日
            date = (*next < tokens_.size() && !is_year(number_at(*next)) ? read_date(*next) : std::nullopt)
                       .value_or(date_of(at, *next, 0, 0, 0));
            date->begin = at;
            date->value += first->value * year_place;
            return date;
        }
        if (const auto day = read_day(at)) {
            const auto named = words_.months.longest_at(tokens_, skip(word_list::date_fillers, day->end));
            // "One may" is no date, but "second of May" is.
            const bool is_verb = day->ambiguous && named.end == day->end + 1 && is_mark(day->end, "may");
            if (named && !is_verb) {
                date = date_of(at, named.end, 0, *named.meaning, day->value);
            } else if (after_unit(first->end, "day of month") &&
                       (day->value != 1 || !is_mark(first->end, "日"))) {
                date = date_of(at, day->end, 0, 0, day->value);
            }
        }
    }
    if (date) {
        take_year(*date);
    }
    return date;
}

std::optional<figure> figure_reader::read_time(std::size_t at) const {
    static const RE2 clock_face(R"((\d\d?)([:.])([0-5]\d)(?::\d\d)?)");
    constexpr double noon = 12 * 60;
    bool evening = skip(word_list::evenings, at) > at;
    const auto start =
        skip(word_list::date_fillers, std::max(skip(word_list::evenings, at), skip(word_list::mornings, at)));
    bool morning = !evening && skip(word_list::mornings, at) > at;
    if (start >= tokens_.size() || (start > at && !morning && !evening)) {
        return std::nullopt;
    }
    figure time{.kind = figure_kind::time, .begin = at, .end = start + 1, .unit = "time"};
    int hour = 0;
    int minute = 0;
    std::string separator;
    std::optional<number> count;
    if (tokens_[start].type == token_type::digits && tokens_[start].text.size() > 3 &&
        RE2::FullMatch(tokens_[start].text, clock_face, &hour, &separator, &minute)) {
        time.value = hour * 60 + minute;
    } else if (count = number_at(start);
               count && (count->value <= 24 || (count->value >= 100 && count->value < 1260))) {
        // "Five thirty" and "530" both read as 530.
        const auto whole = static_cast<int>(count->value);
        time.value = whole >= 100 ? std::div(whole, 100).quot * 60 + whole % 100 : count->value * 60;
        time.end = count->end;
    } else {
        return std::nullopt;
    }

    const auto unit = words_.units.longest_at(tokens_, time.end);
    if (unit && unit->kind == figure_kind::time) {
        const bool only_a_little = count && count->ambiguous && count->value <= 1 &&
                                   skip(word_list::weak_units, time.end) >= unit.end;
        const bool is_article = skip(word_list::articles, start) >= time.end;
        const bool chinese = tokens_[time.end].type == token_type::han;
        morning = morning || unit->unit == "am";
        evening = evening || unit->unit == "pm";
        time.end = unit.end;
        if (const auto minutes = chinese && time.end < tokens_.size() ? number_at(time.end) : std::nullopt;
            minutes && minutes->value < 60) {
            time.value += minutes->value == 0.5 ? 30 : minutes->value;
            time.end = std::max(minutes->end, words_.units.longest_at(tokens_, minutes->end).end);
        } else if (is_article || (only_a_little && !morning && !evening)) {
            return std::nullopt;
        }
    } else if (separator != ":") {
        return std::nullopt;
    }
    if (evening && time.value < noon) {
        time.value += noon;
    } else if (morning && time.value >= noon) {
        time.value -= noon;
    }
    return time;
}

}  // namespace countersign
