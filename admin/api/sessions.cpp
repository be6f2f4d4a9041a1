#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/accounts/passwords.hpp"
#include "core/accounts/people.hpp"
#include "core/accounts/totp.hpp"
#include "core/audit/log.hpp"
#include "core/store/accounts.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

constexpr std::string_view session_cookie_name = "countersign_session";
constexpr std::string_view attempt_cookie_name = "countersign_oidc";

std::string cookie_value(const http::request& asked, std::string_view name) {
    static const RE2 cookie(R"((?:^|; *)(\w+)=([^;]*))");
    re2::StringPiece rest(asked.headers.get("Cookie"));
    for (std::string key, value; RE2::FindAndConsume(&rest, cookie, &key, &value);) {
        if (key == name) {
            return value;
        }
    }
    return {};
}

// The provider sends the browser back from another site, which a strict cookie would not survive.
void set_cookie(http::response& answer, const context& shared, std::string_view name,
                const std::string& value, std::chrono::seconds life) {
    answer.headers.emplace_back(
        "Set-Cookie",
        fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite={}{}", name, value, life.count(),
                    name == attempt_cookie_name ? "Lax" : "Strict", shared.uses_tls ? "; Secure" : ""));
}

// Another site can make a browser send the cookie, but cannot read this.
std::string csrf_token(const std::string& secret) { return to_hex(sha256({"csrf ", secret})); }

json view_of_session(txn& tx, const actor& by, const std::string& secret) {
    const auto zone = tx.shop.calendar.zone_name();
    return {{"user", view_of(by.person)},
            {"csrf_token", by.proof.kind == credential_kind::sign_in ? json(csrf_token(secret)) : json()},
            {"needs_totp", must_set_up_totp(tx.db, by)},
            {"time_zone", zone == "localtime" ? json() : json(zone)},
            {"undo_seconds", tx.shop.undo_delay.count()}};
}

http::response open_session(txn& tx, const context& shared, const user& person,
                            const std::string& proved_by) {
    const auto secret =
        issue_credential(tx.db, tx.now, person, {.kind = credential_kind::sign_in, .issued_by = proved_by},
                         shared.sign_in_life)
            .value();
    const auto by = authenticate(tx.db, tx.now, credential_kind::sign_in, secret, shared.idle_limit).value();
    auto answer = http::json_response(view_of_session(tx, by, secret), 201);
    set_cookie(answer, shared, session_cookie_name, secret, shared.sign_in_life);
    return answer;
}

// Only the last entry is our own proxy's word.
std::string address_of(const call& made) {
    const auto forwarded = made.request.headers.get("X-Forwarded-For");
    return made.shared.general.flag("admin.behind_tls_proxy") && !forwarded.empty()
               ? trim(forwarded.substr(forwarded.rfind(',') + 1).substr(0, 64))
               : made.request.peer;
}

void admit_stranger(const call& made) {
    // A form on another site cannot send this type.
    if (made.request.method != "GET" &&
        !made.request.headers.get("Content-Type").starts_with("application/json")) {
        refuse(refusal::bad_request, "Send `Content-Type: application/json`.");
    }
    if (!made.shared.guesses_by_address.admit(address_of(made), current_time())) {
        refuse(refusal::too_many_requests, "Too many sign-in attempts. Try again in five minutes.");
    }
}

std::string guess_key(const std::string& name) { return to_hex(sha256({boost::to_lower_copy(name)})); }

// Only for a name that exists: what else was typed may be a password.
task<> note_failed_sign_in(const call& made, std::string name) {
    co_await made.write([&](txn& tx) {
        if (const auto person = store::find_user(tx.db, name)) {
            audit(tx.db, tx.now, audit_kind::sign_in_failed, std::nullopt,
                  {{"user", person->id}, {"name", person->name}});
        }
    });
}

task<http::response> sign_in_by_password(const call& made) {
    const auto name = trim(made.text("name"));
    const auto code = made.optional_text("code");
    if (!co_await is_password_of(made, name, made.text("password"))) {
        co_await note_failed_sign_in(made, name);
        refuse(refusal::unauthenticated, "The name or the password is wrong.");
    }
    const auto answer = co_await made.write([&](txn& tx) -> std::optional<http::response> {
        const auto person = require_user(tx.db, name).value();
        if (person.has_totp && !spend_code(tx.db, tx.now, person, code)) {
            return std::nullopt;
        }
        return open_session(tx, made.shared, person, person.has_totp ? "password and code" : "password");
    });
    if (!answer) {
        if (!code.empty()) {
            co_await note_failed_sign_in(made, name);
        }
        throw problem_error({refusal::unauthenticated,
                             code.empty() ? "Give the code from your authenticator app, or a recovery code."
                                          : "The code is wrong, or has been used.",
                             "", "code"});
    }
    made.shared.guesses_by_name.forget(guess_key(name));
    co_return *answer;
}

http::response redirect_to(std::string location) {
    return {.status = 302, .headers = {{"Location", std::move(location)}}};
}

http::response back_to_sign_in(oidc_failure why) {
    return redirect_to(fmt::format("/#/sign-in?failed={}", name_of(why)));
}

// Only a place inside the console.
std::string place_in_console(std::string_view wanted) {
    static const RE2 place(R"(/[\w/-]{0,200})");
    return RE2::FullMatch(wanted, place) ? std::string(wanted) : "/";
}

void require_provider(const call& made) {
    if (!made.shared.provider.is_set()) {
        refuse(refusal::not_found, "OpenID Connect is not set up. See `oidc` in the settings.");
    }
    admit_stranger(made);
}

}  // namespace

task<actor> identify(const http::request& asked, context& shared, bool before_totp) {
    static const RE2 bearer(R"((?i:Bearer) +(\S+))");
    std::string secret;
    const auto kind =
        asked.headers.get("Authorization").empty() ? credential_kind::sign_in : credential_kind::token;
    if (kind == credential_kind::token) {
        RE2::FullMatch(asked.headers.get("Authorization"), bearer, &secret);
    } else {
        secret = cookie_value(asked, session_cookie_name);
    }
    const auto found = co_await shared.office.read([&](txn& tx) {
        const auto known = authenticate(tx.db, tx.now, kind, secret, shared.idle_limit);
        if (!known) {
            refuse(refusal::unauthenticated,
                   "Sign in, or send `Authorization: Bearer TOKEN` with a valid token.");
        }
        if (!before_totp && must_set_up_totp(tx.db, *known)) {
            throw problem_error(
                {refusal::forbidden, "This shop requires two-step sign-in. Set it up first.", "", "totp"});
        }
        return *known;
    });
    if (kind == credential_kind::token) {
        co_return found;
    }
    if (asked.method != "GET" &&
        !equal_in_constant_time(asked.headers.get("X-CSRF-Token"), csrf_token(secret))) {
        refuse(refusal::forbidden,
               "With a cookie, send the sign-in's `csrf_token` in the X-CSRF-Token header.");
    }
    // A stream reconnects by itself, and cannot send the header that says so.
    const bool by_person = asked.headers.get("X-Background").empty() && !asked.path.ends_with("/events");
    if (by_person &&
        current_time() - found.proof.used_at > std::chrono::milliseconds(shared.idle_limit) / 50) {
        co_await shared.office.write([&](txn& tx) { store::mark_used(tx.db, found.proof.id, tx.now); });
    }
    co_return found;
}

task<bool> is_password_of(const call& made, std::string name, std::string password) {
    if (!made.shared.guesses_by_name.admit(guess_key(name), current_time())) {
        refuse(refusal::too_many_requests, "Too many sign-in attempts. Try again in five minutes.");
    }
    const auto hash =
        co_await made.office().read([&](txn& tx) { return store::find_password_hash(tx.db, name); });
    bool matches = false;
    co_await made.office().compute([&] { matches = password_matches(hash, password); });
    co_return matches;
}

task<std::string> hash_of_new_password(const call& made) {
    std::string hash;
    co_await made.office().compute([&] { hash = hash_password(made.text("password")).value(); });
    co_return hash;
}

task<http::response> get_setup(const call& made) {
    const bool needed = co_await made.office().read([](txn& tx) { return store::list_users(tx.db).empty(); });
    co_return http::json_response(
        {{"needed", needed},
         {"oidc", made.shared.provider.is_set() ? json(made.shared.provider.label()) : json()}});
}

task<http::response> create_first_admin(const call& made) {
    admit_stranger(made);
    if (!equal_in_constant_time(made.text("secret"), made.shared.setup_secret)) {
        refuse(refusal::forbidden, "This link is not the one that the server printed when it last started.");
    }
    const auto hash = co_await hash_of_new_password(made);
    co_return co_await made.write([&](txn& tx) {
        if (!store::list_users(tx.db).empty()) {
            refuse(
                refusal::conflict,
                "Someone has been added already. Sign in, or run `countersign user add NAME --role admin`.");
        }
        return open_session(tx, made.shared,
                            add_user(tx.db, tx.now, {.name = trim(made.text("name")), .role = role::admin},
                                     hash, {"first run"})
                                .value(),
                            "password");
    });
}

task<http::response> sign_in(const call& made) {
    admit_stranger(made);
    if (!made.body.contains("link")) {
        co_return co_await sign_in_by_password(made);
    }
    co_return co_await made.write([&](txn& tx) {
        const auto person = redeem_link(tx.db, tx.now, made.text("link"));
        if (!person) {
            refuse(refusal::unauthenticated,
                   "This link has been used or has expired. Sign in with your password.");
        }
        return open_session(tx, made.shared, *person, "link");
    });
}

task<http::response> get_session(const call& made) {
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(
            view_of_session(tx, made.by, cookie_value(made.request, session_cookie_name)));
    });
}

task<http::response> sign_out(const call& made) {
    co_await made.write(
        [&](txn& tx) { revoke_credential(tx.db, tx.now, made.by, made.by.proof.id).value(); });
    auto answer = done();
    set_cookie(answer, made.shared, session_cookie_name, "", {});
    co_return answer;
}

task<http::response> start_oidc(const call& made) {
    require_provider(made);
    const oidc::attempt begun{to_hex(random_bytes(32))};
    const auto url = co_await made.shared.provider.authorization_url(begun, made.shared.client);
    auto answer = url ? redirect_to(*url) : back_to_sign_in(oidc_failure::provider);
    set_cookie(answer, made.shared, attempt_cookie_name,
               begun.secret + place_in_console(made.request.parameter("next")), std::chrono::minutes(10));
    co_return answer;
}

task<http::response> finish_oidc(const call& made) {
    require_provider(made);
    const auto kept = cookie_value(made.request, attempt_cookie_name);
    const oidc::attempt begun{kept.substr(0, kept.find('/'))};
    if (begun.secret.empty() || !equal_in_constant_time(made.request.parameter("state"), begun.state())) {
        co_return back_to_sign_in(oidc_failure::expired);
    }
    const auto found = co_await made.shared.provider.identify(
        begun, std::string(made.request.parameter("code")), made.shared.client);
    if (!found) {
        co_return back_to_sign_in(oidc_failure::provider);
    }
    auto answer = co_await made.write([&](txn& tx) {
        const auto person = admit_from_provider(tx.db, tx.now, found->person, found->has_role);
        if (!person) {
            return back_to_sign_in(person.error());
        }
        auto onward = redirect_to("/#" + place_in_console(kept.substr(begun.secret.size())));
        onward.headers.push_back(open_session(tx, made.shared, *person, by_provider).headers.back());
        return onward;
    });
    set_cookie(answer, made.shared, attempt_cookie_name, "", {});
    co_return answer;
}

}  // namespace countersign::api
