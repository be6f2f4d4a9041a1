#include "bridge/oidc/id_token.hpp"

#include <cjose/cjose.h>
#include <re2/re2.h>

namespace countersign::oidc {
namespace {

// cjose aborts the process at a misplaced `=`, so it is given only well-formed Base64.
const std::string base64_pattern = R"((?:[\w+/-]{4})*(?:[\w+/-]{2}(?:==)?|[\w+/-]{3}=?)?)";

std::string public_part_of(const json& key) {
    static const RE2 base64(base64_pattern);
    json part{{"kty", text_member(key, "kty")}, {"crv", text_member(key, "crv")}};
    for (const auto* name : {"n", "e", "x", "y"}) {
        if (const auto value = text_member(key, name); !value.empty() && RE2::FullMatch(value, base64)) {
            part[name] = value;
        }
    }
    return to_text(part);
}

json signed_content(const std::string& token, const json& keys) {
    static const RE2 three_parts("(?:" + base64_pattern + R"(\.){2})" + base64_pattern);
    const std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)> parsed(
        RE2::FullMatch(token, three_parts) ? cjose_jws_import(token.data(), token.size(), nullptr) : nullptr,
        cjose_jws_release);
    const auto* algorithm =
        parsed ? cjose_header_get(cjose_jws_get_protected(parsed.get()), CJOSE_HDR_ALG, nullptr) : nullptr;
    // Neither "none" nor a shared secret proves that the provider made it.
    if (!algorithm || !RE2::FullMatch(algorithm, "[RPE]S(?:256|384|512)")) {
        throw sign_in_fault("its ID token is missing, or not signed with RSA or ECDSA");
    }
    for (const auto& listed : elements(keys, "keys")) {
        const auto text = public_part_of(listed);
        const std::unique_ptr<cjose_jwk_t, decltype(&cjose_jwk_release)> key(
            cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release);
        std::uint8_t* content = nullptr;
        std::size_t size = 0;
        if (key && cjose_jws_verify(parsed.get(), key.get(), nullptr) &&
            cjose_jws_get_plaintext(parsed.get(), &content, &size, nullptr)) {
            return parse_json({reinterpret_cast<const char*>(content), size});
        }
    }
    throw sign_in_fault("none of its keys has signed the ID token");
}

}  // namespace

json verified_claims(const std::string& token, const json& keys, const expectation& expected) {
    constexpr std::int64_t clock_leeway_seconds = 60;
    auto claims = signed_content(token, keys);
    const auto& audience = member(claims, "aud");
    const bool for_us = std::find(audience.begin(), audience.end(), expected.client_id) != audience.end() &&
                        (claims.contains("azp") ? claims["azp"] == expected.client_id : audience.size() == 1);
    if (member(claims, "iss") != expected.issuer || !for_us || member(claims, "nonce") != expected.nonce ||
        text_member(claims, "sub").empty()) {
        throw sign_in_fault("its ID token is from another issuer, or for another client or attempt");
    }
    if (!member(claims, "exp").is_number() ||
        claims["exp"] < unix_seconds(expected.now) - clock_leeway_seconds) {
        throw sign_in_fault("its ID token has expired; check this server's clock");
    }
    return claims;
}

}  // namespace countersign::oidc
