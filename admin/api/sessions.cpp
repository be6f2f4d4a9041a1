#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/accounts/accounts.hpp"
#include "core/store/accounts.hpp"

namespace countersign::api {
namespace {

std::string session_secret(const http::request& asked) {
    static const RE2 cookie("(?:^|; *)countersign_session=([0-9a-f]+)");
    std::string secret;
    RE2::PartialMatch(asked.headers.get("Cookie"), cookie, &secret);
    return secret;
}

// Another site can make a browser send the cookie, but cannot read this.
std::string csrf_token(const std::string& secret) { return to_hex(sha256({"csrf ", secret})); }

std::string session_cookie(const context& shared, const std::string& secret, std::chrono::seconds life) {
    return fmt::format("countersign_session={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", secret,
                       life.count(), shared.uses_tls ? "; Secure" : "");
}

}  // namespace

task<actor> identify(const http::request& asked, context& shared) {
    static const RE2 bearer(R"((?i:Bearer) +(\S+))");
    std::string secret;
    const auto kind =
        asked.headers.get("Authorization").empty() ? credential_kind::sign_in : credential_kind::token;
    if (kind == credential_kind::token) {
        RE2::FullMatch(asked.headers.get("Authorization"), bearer, &secret);
    } else {
        secret = session_secret(asked);
    }
    const auto found =
        co_await shared.office.read([&](txn& tx) { return authenticate(tx.db, tx.now, kind, secret); });
    if (!found) {
        refuse(refusal::unauthenticated,
               "Sign in, or send `Authorization: Bearer TOKEN` with a valid token.");
    }
    if (kind == credential_kind::sign_in && asked.method != "GET" &&
        !equal_in_constant_time(asked.headers.get("X-CSRF-Token"), csrf_token(secret))) {
        refuse(refusal::forbidden,
               "With a cookie, send the sign-in's `csrf_token` in the X-CSRF-Token header.");
    }
    co_return *found;
}

task<http::response> sign_in(const call& made) {
    // A form on another site cannot send this type.
    if (!made.request.headers.get("Content-Type").starts_with("application/json")) {
        refuse(refusal::bad_request, "Send `Content-Type: application/json`.");
    }
    const auto name = made.text("name");
    const auto password = made.text("password");
    const auto guess_key = to_hex(sha256({boost::to_lower_copy(name)}));
    if (!made.shared.guesses_by_address.admit(made.request.peer, current_time()) ||
        !made.shared.guesses_by_name.admit(guess_key, current_time())) {
        refuse(refusal::too_many_requests, "Too many sign-in attempts. Try again in five minutes.");
    }
    const auto hash =
        co_await made.office().read([&](txn& tx) { return store::find_password_hash(tx.db, name); });
    bool matches = false;
    co_await made.office().compute([&] { matches = password_matches(hash, password); });
    if (!matches) {
        refuse(refusal::unauthenticated, "The name or the password is wrong.");
    }
    made.shared.guesses_by_name.forget(guess_key);
    const auto [secret, by] = co_await made.office().write([&](txn& tx) {
        const auto issued =
            issue_credential(tx.db, tx.now, name, credential_kind::sign_in, "password").value();
        return std::pair(issued, authenticate(tx.db, tx.now, credential_kind::sign_in, issued).value());
    });
    auto answer =
        http::json_response({{"user", view_of(by.person)}, {"csrf_token", csrf_token(secret)}}, 201);
    answer.headers.emplace_back("Set-Cookie", session_cookie(made.shared, secret, sign_in_life));
    co_return answer;
}

task<http::response> get_session(const call& made) {
    const bool by_cookie = made.by.proof.kind == credential_kind::sign_in;
    co_return http::json_response(
        {{"user", view_of(made.by.person)},
         {"csrf_token", by_cookie ? json(csrf_token(session_secret(made.request))) : json()}});
}

task<http::response> sign_out(const call& made) {
    co_await made.office().write([&](txn& tx) { revoke_credential(tx.db, tx.now, made.by); });
    auto answer = http::json_response(json::object());
    answer.headers.emplace_back("Set-Cookie", session_cookie(made.shared, "", {}));
    co_return answer;
}

task<http::response> create_token(const call& made) {
    if (made.by.proof.kind != credential_kind::sign_in) {
        refuse(refusal::forbidden, "A token cannot issue another. Sign in with your password.");
    }
    const auto& name = made.by.person.name;
    const auto token = co_await made.office().write(
        [&](txn& tx) { return issue_credential(tx.db, tx.now, name, credential_kind::token, name); });
    co_return http::json_response({{"token", token.value()}}, 201);
}

}  // namespace countersign::api
