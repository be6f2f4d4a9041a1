#include "admin/api/call.hpp"

#include <fmt/core.h>

namespace countersign::api {

void refuse(refusal code, std::string detail) { throw problem_error({code, std::move(detail)}); }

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

bool call::flag(std::string_view name) const {
    if (!member(body, name).is_null() && !member(body, name).is_boolean()) {
        refuse(refusal::bad_request, fmt::format("`{}` must be true or false.", name));
    }
    return member(body, name) == true;
}

std::optional<row_id> call::optional_id(std::string_view name) const {
    const auto parsed = parse_integer(text_member(body, name));
    if (!parsed && !member(body, name).is_null()) {
        refuse(refusal::bad_request, fmt::format("`{}` must be an id, which is a whole number.", name));
    }
    return parsed;
}

page call::page(std::int64_t usual_limit) const {
    constexpr std::int64_t max_limit = 200;
    const auto number = [&](std::string_view name, std::int64_t usual) {
        return request.parameter(name).empty() ? usual : parse_integer(request.parameter(name)).value_or(0);
    };
    const api::page wanted{number("cursor", INT64_MAX), number("limit", usual_limit)};
    if (wanted.limit < 1 || wanted.limit > std::max(max_limit, usual_limit)) {
        refuse(refusal::bad_request,
               fmt::format("`limit` must be from 1 to {}.", std::max(max_limit, usual_limit)));
    }
    if (wanted.before < 1) {
        refuse(refusal::bad_request, "`cursor` must be the `next` of an earlier page.");
    }
    return wanted;
}

json page_of(json items, std::optional<row_id> next) {
    return {{"items", std::move(items)}, {"next", next ? json(std::to_string(*next)) : json()}};
}

}  // namespace countersign::api
