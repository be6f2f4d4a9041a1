#pragma once

#include "core/base/json.hpp"

namespace countersign::oidc {

// Completes "the provider: ...", and holds no secret.
struct sign_in_fault : std::runtime_error {
    using runtime_error::runtime_error;
};

struct expectation {
    std::string issuer;
    std::string client_id;
    std::string nonce;
    instant now;
};

// The claims of a token that one of the provider's `keys` has signed for this attempt. Throws sign_in_fault.
json verified_claims(const std::string& token, const json& keys, const expectation& expected);

}  // namespace countersign::oidc
