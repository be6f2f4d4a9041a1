#include "admin/api/call.hpp"

#include <fmt/format.h>

#include "core/store/accounts.hpp"
#include "core/text/day.hpp"

namespace countersign::api {

void refuse(refusal code, std::string detail) { throw problem_error({code, std::move(detail)}); }

void refuse_choice(std::string_view field, const std::vector<std::string>& choices) {
    refuse(refusal::bad_request, fmt::format("`{}` must be one of: {}.", field, fmt::join(choices, ", ")));
}

void call::require_unchanged_caller(txn& tx) const {
    if (by.person.id == 0) {
        return;
    }
    if (store::find_credential(tx.db, by.proof.id).value().ends_at <= tx.now) {
        refuse(refusal::unauthenticated, "Your sign-in or token has ended.");
    }
    if (store::load_user(tx.db, by.person.id).rights() != by.person.rights()) {
        refuse(refusal::forbidden, "Your rights have just changed. Try again.");
    }
}

row_id call::id() const {
    const auto parsed = parse_integer(path_value);
    if (!parsed) {
        refuse(refusal::not_found, "Ids are whole numbers.");
    }
    return *parsed;
}

std::string call::text(std::string_view name) const {
    if (!member(body, name).is_string()) {
        refuse(refusal::bad_request, fmt::format("The body needs `{}`, as a string.", name));
    }
    return text_member(body, name);
}

std::string call::optional_text(std::string_view name) const {
    return member(body, name).is_null() ? "" : text(name);
}

bool call::flag(std::string_view name) const { return !member(body, name).is_null() && required_flag(name); }

std::vector<std::string> call::texts(std::string_view name) const {
    const auto& listed = member(body, name);
    if (!listed.is_array() || !std::all_of(listed.begin(), listed.end(), std::mem_fn(&json::is_string))) {
        refuse(refusal::bad_request, fmt::format("The body needs `{}`, as a list of strings.", name));
    }
    return listed;
}

bool call::required_flag(std::string_view name) const {
    if (!member(body, name).is_boolean()) {
        refuse(refusal::bad_request, fmt::format("`{}` must be true or false.", name));
    }
    return member(body, name) == true;
}

std::optional<row_id> call::optional_id(std::string_view name) const {
    const auto parsed = parse_integer(text_member(body, name));
    if (!parsed && !member(body, name).is_null()) {
        refuse(refusal::bad_request, fmt::format("`{}` must be a whole number.", name));
    }
    return parsed;
}

std::optional<std::int64_t> call::number_parameter(std::string_view name) const {
    const auto parsed = parse_integer(request.parameter(name));
    if (!parsed && !request.parameter(name).empty()) {
        refuse(refusal::bad_request, fmt::format("`{}` must be a whole number.", name));
    }
    return parsed;
}

page call::page(std::int64_t usual_limit) const {
    constexpr std::int64_t max_limit = 200;
    const api::page wanted{number_parameter("cursor"), number_parameter("limit").value_or(usual_limit)};
    if (wanted.limit < 1 || wanted.limit > std::max(max_limit, usual_limit)) {
        refuse(refusal::bad_request,
               fmt::format("`limit` must be from 1 to {}.", std::max(max_limit, usual_limit)));
    }
    if (wanted.before() < 1) {
        refuse(refusal::bad_request, "`cursor` must be the `next` of an earlier page.");
    }
    return wanted;
}

json page_of(json items, std::optional<row_id> next) {
    return {{"items", std::move(items)}, {"next", next ? json(std::to_string(*next)) : json()}};
}

std::optional<cctz::civil_day> call::day_parameter(std::string_view name) const {
    if (request.parameter(name).empty()) {
        return std::nullopt;
    }
    const auto day = parse_day(request.parameter(name));
    if (!day) {
        refuse(refusal::bad_request, fmt::format("`{}` must be a day, such as 2027-03-31.", name));
    }
    return *day;
}

http::response attachment(std::string_view filename, std::string content_type) {
    return {.content_type = std::move(content_type),
            .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"{}\"", filename)}}};
}

}  // namespace countersign::api
