#include "admin/api/router.hpp"

#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "bridge/http/server.hpp"

namespace countersign::api {
namespace {

constexpr std::string_view api_prefix = "/api/v1";

enum class access { anyone, signed_in, staff, sales, admin };

struct route {
    std::string_view method;
    std::string_view path;
    access allowed;
    handler* handle;
};

// Whether a draft or an escalation is for sales alone depends on it, so the rules check that themselves.
constexpr route routes[] = {
    {"POST", "/session", access::anyone, sign_in},
    {"GET", "/session", access::signed_in, get_session},
    {"DELETE", "/session", access::signed_in, sign_out},
    {"POST", "/tokens", access::signed_in, create_token},
    {"GET", "/status", access::signed_in, get_status},
    {"GET", "/conversations", access::signed_in, list_conversations},
    {"GET", "/conversations/{id}", access::signed_in, get_conversation},
    {"POST", "/conversations/{id}/drafts", access::staff, create_draft},
    {"POST", "/conversations/{id}/resolve", access::staff, resolve_conversation},
    {"POST", "/conversations/{id}/no-reply", access::staff, mark_no_reply_needed},
    {"POST", "/drafts/{id}/approve", access::staff, approve_draft},
    {"POST", "/drafts/{id}/reject", access::staff, reject_draft},
    {"POST", "/drafts/{id}/recall", access::staff, recall_draft},
    {"POST", "/drafts/{id}/open", access::staff, open_draft},
    {"POST", "/conversations/{id}/claim", access::staff, assign_conversation},
    {"POST", "/conversations/{id}/assign", access::staff, assign_conversation},
    {"POST", "/messages/{id}/intent", access::staff, correct_message},
    {"POST", "/messages/{id}/outcome", access::staff, settle_outcome},
    {"POST", "/conversations/{id}/erase", access::admin, erase_conversation},
    {"POST", "/conversations/{id}/media", access::staff, upload_media},
    {"GET", "/media/{id}", access::signed_in, get_media},
    {"GET", "/channels", access::signed_in, list_channels},
    {"POST", "/channels/{name}/resume", access::admin, resume_sending},
    {"GET", "/channels/{name}/templates", access::staff, list_templates},
    {"GET", "/router", access::signed_in, get_router},
    {"GET", "/notifiers", access::admin, list_notifiers},
    {"GET", "/rates", access::signed_in, list_rates},
    {"PUT", "/rates/{name}", access::sales, put_rate},
    {"DELETE", "/rates/{name}", access::sales, delete_rate},
    {"GET", "/kb/entries", access::signed_in, list_knowledge},
    {"GET", "/kb/check", access::signed_in, check_knowledge},
    {"GET", "/kb/review", access::signed_in, review_knowledge},
    {"POST", "/kb/confirm", access::admin, confirm_knowledge},
    {"GET", "/runs", access::signed_in, list_runs},
};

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

void require_access(access needed, const user& person) {
    if (needed >= access::staff && !person.may_reply()) {
        refuse(refusal::forbidden, "An auditor can read, but cannot do this.");
    }
    if (needed == access::sales && !person.may_answer_price()) {
        refuse(refusal::forbidden, "Only sales staff or an admin can do this.");
    }
    if (needed == access::admin && person.role != role::admin) {
        refuse(refusal::forbidden, "Only an admin can do this.");
    }
}

task<http::response> run_route(const route& chosen, std::string_view path_value, const http::request& asked,
                               context& shared) {
    call made{shared, asked, std::string(path_value)};
    if (chosen.allowed != access::anyone) {
        made.by = co_await identify(asked, shared);
    }
    require_access(chosen.allowed, made.by.person);
    made.body = asked.body.empty() || chosen.path.ends_with(http::upload_suffix) ? json::object()
                                                                                 : parse_json(asked.body);
    if (!made.body.is_object()) {
        refuse(
            refusal::bad_request,
            fmt::format("The body must be a JSON object in UTF-8, nested at most {} deep.", max_json_depth));
    }
    auto answer = co_await chosen.handle(made);
    answer.headers.emplace_back("Cache-Control", "no-store");
    co_return answer;
}

}  // namespace

task<http::response> handle(http::request& asked, context& shared) {
    if (asked.path == "/healthz") {
        co_return http::response{200, "ok"};
    }
    std::string allowed_methods;
    if (asked.path.starts_with(api_prefix)) {
        for (const auto& candidate : routes) {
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
