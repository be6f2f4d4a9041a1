#include "core/reports/reports.hpp"

#include <fmt/core.h>

#include <set>

#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"
#include "core/text/day.hpp"
#include "core/text/sheet.hpp"

namespace countersign {
namespace {

using flat_row = std::map<std::string, std::string>;

std::string cell_of(const json& value) {
    if (!value.is_array()) {
        return value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : to_text(value));
    }
    std::string joined;
    for (const auto& one : value) {
        joined.append(joined.empty() ? "" : "; ")
            .append(cell_of(one.contains("detail") ? one["detail"] : one));
    }
    return joined;
}

void flatten(const json& object, const std::string& prefix, flat_row& row) {
    for (const auto& [key, value] : object.items()) {
        value.is_object() ? flatten(value, prefix + key + ".", row)
                          : void(row[prefix + key] = cell_of(value));
    }
}

std::string table_of(const json& rows, const calendar& local) {
    std::vector<flat_row> flat(rows.size());
    std::set<std::string> names;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        flatten(rows[index], "", flat[index]);
        for (auto& [name, cell] : flat[index]) {
            if (name == "at" || name.ends_with("_at")) {
                cell = local.for_spreadsheet(cell);
            }
            names.insert(name);
        }
    }
    // What a row is about comes first.
    static const std::set<std::string> leading{"day",  "hour",  "name",     "reason",
                                               "from", "until", "question", "customer.id"};
    std::vector<std::string> columns(names.begin(), names.end());
    std::ranges::sort(columns, {},
                      [](const std::string& name) { return std::pair(!leading.contains(name), name); });
    auto table = spreadsheet_line(columns);
    for (auto& row : flat) {
        std::vector<std::string> cells;
        std::transform(columns.begin(), columns.end(), std::back_inserter(cells),
                       [&](const std::string& name) { return row[name]; });
        table += spreadsheet_line(std::move(cells));
    }
    return table;
}

}  // namespace

result<report_scope> scope_of(txn& tx, const report_request& asked, int usual_days) {
    constexpr int max_days = 1100;
    const auto last = asked.until.empty() ? tx.shop.calendar.day_of(tx.now) : parse_day(asked.until);
    const auto first = !last || !asked.from.empty() ? parse_day(asked.from) : *last - (usual_days - 1);
    if (!first || !last) {
        return problem{refusal::bad_request,
                       fmt::format("`{}` must be a day, such as 2027-03-31.", last ? "from" : "until")};
    }
    if (*first > *last || *last - *first >= max_days) {
        return problem{refusal::bad_request,
                       fmt::format("A period runs forwards, for up to {} days. This one is from {} until {}.",
                                   max_days, to_text(*first), to_text(*last))};
    }
    auto scope = report_scope::of_days(tx.shop.calendar, *first, *last);
    scope.filter.channel = asked.channel;
    scope.filter.team = from_name<team>(asked.team);
    const auto person = store::find_user(tx.db, asked.person);
    scope.filter.user_id = person ? std::optional(person->id) : std::nullopt;
    if (!asked.team.empty() && !scope.filter.team) {
        return problem{refusal::bad_request, "`team` must be sales or front_desk."};
    }
    if (!asked.person.empty() && !person) {
        return problem{refusal::not_found, "There is no person of that name."};
    }
    if (!asked.channel.empty() && !tx.shop.rules_of(asked.channel) &&
        !store::has_channel(tx.db, asked.channel)) {
        return problem{refusal::not_found, "There has been no channel of that name."};
    }
    return scope;
}

json report_heading(const report_scope& scope) {
    return {{"from", to_text(scope.first_day)}, {"until", to_text(scope.last_day)}};
}

spread spread_of(std::vector<std::int32_t>& values) {
    if (values.empty()) {
        return {};
    }
    const auto middle = values.begin() + std::ssize(values) / 2;
    const auto ninth_tenth = values.begin() + (std::ssize(values) * 9 + 9) / 10 - 1;
    std::nth_element(values.begin(), middle, values.end());
    const double upper = *middle;
    const double lower = values.size() % 2 == 1 ? upper : *std::max_element(values.begin(), middle);
    std::nth_element(middle, ninth_tenth, values.end());
    return {(lower + upper) / 2, *ninth_tenth};
}

json share(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? json() : json(static_cast<double>(part) / static_cast<double>(whole));
}

std::string report_as_csv(const json& report, const calendar& local) {
    auto figures = json::object();
    std::string tables;
    for (const auto& [name, value] : report.items()) {
        if (!value.is_array()) {
            figures[name] = value;
        } else if (!value.empty()) {
            tables += "\r\n" + csv_line({name}) + table_of(value, local);
        }
    }
    figures.erase("next");
    return std::string(byte_order_mark) + table_of(json::array({figures}), local) + tables;
}

}  // namespace countersign
