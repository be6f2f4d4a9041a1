#include "bridge/oidc/provider.hpp"

#include <spdlog/spdlog.h>

#include <boost/algorithm/string.hpp>

#include "bridge/oidc/id_token.hpp"
#include "core/base/crypto.hpp"

namespace countersign::oidc {
namespace {

std::string form_of(const http::header_list& fields) {
    std::string form;
    for (const auto& [name, value] : fields) {
        form += fmt::format("{}{}={}", form.empty() ? "" : "&", name, http::percent_encode(value));
    }
    return form;
}

task<json> fetch_object(http::client& client, http::call asked, std::string what) {
    const auto answer = co_await client.fetch(std::move(asked));
    auto body = parse_json(answer.body);
    if (answer.status != 200 || !body.is_object()) {
        throw sign_in_fault(fmt::format(
            "its {} could not be read ({})", what,
            answer.failure.empty()
                ? fmt::format("HTTP {} {}", answer.status, to_text(text_member(body, "error").substr(0, 40)))
                : answer.failure));
    }
    co_return body;
}

}  // namespace

std::string attempt::state() const { return to_hex(sha256({"state ", secret})); }
std::string attempt::nonce() const { return to_hex(sha256({"nonce ", secret})); }
std::string attempt::verifier() const { return to_hex(sha256({"verifier ", secret})); }

provider::provider(section general, std::string redirect_uri)
    : settings_(std::move(general)), redirect_uri_(std::move(redirect_uri)) {
    if (is_set() && settings_.text("oidc.client_id").empty()) {
        settings_.refuse("oidc.client_id", "is missing");
    }
}

task<json> provider::discover(http::client& client) const {
    auto found = co_await fetch_object(
        client, {"GET", settings_.base_url("oidc.issuer") + "/.well-known/openid-configuration"},
        "configuration");
    if (boost::trim_right_copy_if(text_member(found, "issuer"), boost::is_any_of("/")) !=
            settings_.base_url("oidc.issuer") ||
        !is_safe_url(text_member(found, "authorization_endpoint"))) {
        throw sign_in_fault("it names another issuer than `oidc.issuer`, or no https sign-in page");
    }
    co_return found;
}

task<std::optional<std::string>> provider::authorization_url(attempt begun, http::client& client) const {
    try {
        const auto endpoint = text_member(co_await discover(client), "authorization_endpoint");
        co_return endpoint + (endpoint.find('?') == std::string::npos ? "?" : "&") +
            form_of({{"response_type", "code"},
                     {"client_id", settings_.text("oidc.client_id")},
                     {"redirect_uri", redirect_uri_},
                     {"scope", settings_.text("oidc.scopes")},
                     {"state", begun.state()},
                     {"nonce", begun.nonce()},
                     {"code_challenge", to_base64url(sha256({begun.verifier()}))},
                     {"code_challenge_method", "S256"}});
    } catch (const sign_in_fault& fault) {
        spdlog::warn("the OpenID Connect provider: {}", fault.what());
    }
    co_return std::nullopt;
}

task<json> provider::claims_for(const attempt& begun, const std::string& code, http::client& client) const {
    const auto known = co_await discover(client);
    const auto client_id = settings_.text("oidc.client_id");
    http::call exchange{.url = text_member(known, "token_endpoint"),
                        .body = form_of({{"grant_type", "authorization_code"},
                                         {"code", code},
                                         {"redirect_uri", redirect_uri_},
                                         {"client_id", client_id},
                                         {"code_verifier", begun.verifier()}}),
                        .content_type = "application/x-www-form-urlencoded"};
    if (const auto secret = settings_.text("oidc.client_secret"); !secret.empty()) {
        const auto pair = http::percent_encode(client_id) + ":" + http::percent_encode(secret);
        exchange.headers = {{"Authorization", "Basic " + to_base64({pair.begin(), pair.end()})}};
    }
    const auto tokens = co_await fetch_object(client, std::move(exchange), "token");
    const auto keys = co_await fetch_object(client, {"GET", text_member(known, "jwks_uri")}, "keys");
    auto claims = verified_claims(text_member(tokens, "id_token"), keys,
                                  {text_member(known, "issuer"), client_id, begun.nonce(), current_time()});
    // Many providers keep groups out of the ID token.
    if (!claims.contains(settings_.text("oidc.groups_claim")) && known.contains("userinfo_endpoint")) {
        const auto more =
            co_await fetch_object(client,
                                  {"GET",
                                   text_member(known, "userinfo_endpoint"),
                                   {{"Authorization", "Bearer " + text_member(tokens, "access_token")}}},
                                  "user information");
        if (member(more, "sub") != claims["sub"]) {
            throw sign_in_fault("its user information is about someone else");
        }
        claims.insert(more.begin(), more.end());
    }
    co_return claims;
}

identity provider::identity_in(const json& claims) const {
    const auto& groups = member(claims, settings_.text("oidc.groups_claim"));
    const auto belongs = [&](const std::string& kind) {
        std::vector<std::string> named;
        boost::split(named, settings_.text("oidc." + kind + "_groups"), boost::is_any_of(","));
        return std::any_of(named.begin(), named.end(), [&](std::string name) {
            boost::trim(name);
            return !name.empty() && std::find(groups.begin(), groups.end(), name) != groups.end();
        });
    };
    identity found{{.in_sales = belongs("sales"),
                    .in_front_desk = belongs("front_desk"),
                    .oidc_subject = text_member(claims, "iss") + " " + text_member(claims, "sub")}};
    for (const auto* claim : {"sub", "email", "preferred_username"}) {
        found.person.name = claims.contains(claim) ? text_member(claims, claim) : found.person.name;
    }
    const bool operates = belongs("operator") || found.person.in_sales || found.person.in_front_desk;
    found.person.role = belongs("admin") ? role::admin : (operates ? role::operator_ : role::auditor);
    found.has_role = found.person.role != role::auditor || belongs("auditor");
    return found;
}

task<std::optional<identity>> provider::identify(attempt begun, std::string code,
                                                 http::client& client) const {
    try {
        co_return identity_in(co_await claims_for(begun, code, client));
    } catch (const sign_in_fault& fault) {
        spdlog::warn("the OpenID Connect provider: {}", fault.what());
    }
    co_return std::nullopt;
}

}  // namespace countersign::oidc
