#include "admin/api/router.hpp"

#include <fmt/format.h>

#include "admin/api/handlers.hpp"
#include "admin/api/routes.hpp"
#include "bridge/http/server.hpp"
#include "bridge/webhooks.hpp"

namespace countersign::api {
namespace {

constexpr std::string_view api_prefix = "/api/v1";

// Gives what stands for the pattern's placeholder, if the path fits.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
    const auto opening = pattern.find('{');
    if (opening == std::string_view::npos) {
        return pattern == path ? std::optional(std::string_view()) : std::nullopt;
    }
    const auto suffix = pattern.substr(pattern.find('}') + 1);
    if (path.size() <= opening + suffix.size() || !path.starts_with(pattern.substr(0, opening)) ||
        !path.ends_with(suffix)) {
        return std::nullopt;
    }
    const auto value = path.substr(opening, path.size() - opening - suffix.size());
    return value.find('/') == std::string_view::npos ? std::optional(value) : std::nullopt;
}

// A mistyped optional name would silently change what the call does.
void refuse_unknown_names(const route& chosen, const call& made) {
    static const auto by_call = parse_json(content_of(shipped_console(), "names.json"));
    const auto& names = member(by_call, fmt::format("{} {}", chosen.method, chosen.path));
    const auto check = [&](std::string_view place, const std::string& name) {
        if (const auto& valid = member(names, place);
            valid.is_array() && std::ranges::count(valid, json(name)) == 0) {
            refuse(refusal::bad_request, fmt::format("The {} takes only: {}.", place,
                                                     fmt::join(valid.get<std::vector<std::string>>(), ", ")));
        }
    };
    for (const auto& [name, value] : made.request.query) {
        if (!name.empty() && name != "limit" && name != "cursor") {
            check("query", name);
        }
    }
    for (const auto& given : made.body.items()) {
        check("body", given.key());
    }
}

task<http::response> run_route(const route& chosen, std::string_view path_value, const http::request& asked,
                               context& shared) {
    call made{shared, asked, std::string(path_value)};
    if (chosen.allowed != access::anyone) {
        made.by = co_await identify(asked, shared, chosen.allowed == access::self);
        require_access(chosen, made.by);
    }
    made.body = asked.body.empty() || is_upload(chosen.path) ? json::object() : parse_json(asked.body);
    if (!made.body.is_object()) {
        refuse(
            refusal::bad_request,
            fmt::format("The body must be a JSON object in UTF-8, nested at most {} deep.", max_json_depth));
    }
    refuse_unknown_names(chosen, made);
    auto answer = co_await chosen.handle(made);
    answer.headers.emplace_back("Cache-Control", "no-store");
    co_return answer;
}

}  // namespace

task<http::response> handle(http::request& asked, context& shared) {
    if (asked.path == "/healthz") {
        co_return health_of(shared.office);
    }
    if (asked.path == "/metrics") {
        co_await identify(asked, shared, false);
        co_return http::response{
            200, co_await shared.office.read([&](txn& tx) { return shared.office.metrics().to_text(tx); }),
            "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (auto page = shared.console.answer(asked)) {
        co_return *page;
    }
    std::string allowed_methods;
    if (asked.path.starts_with(api_prefix)) {
        for (const auto& candidate : routes()) {
            if (const auto value =
                    match(candidate.path, std::string_view(asked.path).substr(api_prefix.size()))) {
                if (candidate.method == asked.method) {
                    co_return co_await run_route(candidate, *value, asked, shared);
                }
                allowed_methods += fmt::format("{}{}", allowed_methods.empty() ? "" : ", ", candidate.method);
            }
        }
    }
    if (allowed_methods.empty()) {
        co_return http::problem_response(404, "There is no such call. The API is under /api/v1.");
    }
    auto answer = http::problem_response(405, "This path takes " + allowed_methods + ".");
    answer.headers.emplace_back("Allow", allowed_methods);
    co_return answer;
}

}  // namespace countersign::api
