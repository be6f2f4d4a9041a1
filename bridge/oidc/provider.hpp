#pragma once

#include "bridge/http/client.hpp"
#include "core/accounts/records.hpp"

namespace countersign::oidc {

// All that one attempt to sign in needs comes from a random secret that only its browser holds, so the
// server keeps nothing for strangers.
struct attempt {
    std::string secret;

    std::string state() const;
    std::string nonce() const;
    std::string verifier() const;
};

struct identity {
    user person;
    bool has_role = false;
};

// An OpenID Connect provider, by the code flow with PKCE. Failures are logged, never shown to the browser.
class provider {
public:
    // Throws input_error if the settings are incomplete.
    provider(section general, std::string redirect_uri);

    bool is_set() const { return !settings_.text("oidc.issuer").empty(); }
    std::string label() const { return settings_.text("oidc.label"); }

    task<std::optional<std::string>> authorization_url(attempt begun, http::client& client) const;
    task<std::optional<identity>> identify(attempt begun, std::string code, http::client& client) const;

private:
    task<json> discover(http::client& client) const;
    task<json> claims_for(const attempt& begun, const std::string& code, http::client& client) const;
    identity identity_in(const json& claims) const;

    section settings_;
    std::string redirect_uri_;
};

}  // namespace countersign::oidc
