#include "bridge/http/message.hpp"

#include <fmt/core.h>
#include <boost/beast/core/string.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "core/base/crypto.hpp"

namespace countersign::http {
namespace {

int status_of(refusal code) {
    switch (code) {
        case refusal::bad_request: return 400;
        case refusal::unauthenticated: return 401;
        case refusal::forbidden: return 403;
        case refusal::not_found: return 404;
        case refusal::method_not_allowed: return 405;
        case refusal::conflict: return 409;
        case refusal::unacceptable: return 422;
        case refusal::too_many_requests: return 429;
        case refusal::unavailable: return 503;
    }
    return 500;
}

}  // namespace

std::string_view header_list::get(std::string_view name) const {
    for (const auto& [key, value] : *this) {
        if (boost::beast::iequals(key, name)) {
            return value;
        }
    }
    return "";
}

std::string_view request::parameter(std::string_view name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : std::string_view(found->second);
}

response json_response(const json& value, int status) { return {status, to_text(value), "application/json"}; }

response problem_response(int status, std::string_view detail) {
    const std::string title = boost::beast::http::obsolete_reason(boost::beast::http::int_to_status(status));
    return {status,
            to_text({{"type", "about:blank"}, {"title", title}, {"status", status}, {"detail", detail}}),
            "application/problem+json"};
}

response problem_response(const problem& refused) {
    auto answer = problem_response(status_of(refused.code), refused.detail);
    if (!refused.findings.empty()) {
        answer.body.insert(answer.body.size() - 1, R"(,"findings":)" + refused.findings);
    }
    if (!refused.needs.empty()) {
        answer.body.insert(answer.body.size() - 1, R"(,"needs":)" + to_text(refused.needs));
    }
    if (refused.code == refusal::unauthenticated) {
        answer.headers.emplace_back("WWW-Authenticate", "Bearer");
    }
    return answer;
}

std::string percent_encode(std::string_view text) {
    return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::pair<std::string, std::string> multipart_form(const header_list& fields, const form_file& file) {
    const auto boundary = to_hex(random_bytes(16));
    std::string body;
    for (const auto& [name, value] : fields) {
        body += fmt::format("--{}\r\nContent-Disposition: form-data; name=\"{}\"\r\n\r\n{}\r\n", boundary,
                            name, value);
    }
    body += fmt::format(
        "--{}\r\nContent-Disposition: form-data; name=\"{}\"; filename=\"{}\"\r\nContent-Type: {}\r\n\r\n",
        boundary, file.field, percent_encode(file.filename), file.mime_type);
    body.append(file.content).append("\r\n--" + boundary + "--\r\n");
    return {"multipart/form-data; boundary=" + boundary, std::move(body)};
}

}  // namespace countersign::http
