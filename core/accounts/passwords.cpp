#include "core/accounts/passwords.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <array>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t min_password_characters = 8;
constexpr std::size_t max_password_bytes = 1024;

std::string argon2id(const std::string& password) {
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (sodium_init() < 0 ||
        crypto_pwhash_str_alg(hash.data(), password.data(), password.size(),
                              crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                              crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::runtime_error("not enough memory to hash a password");
    }
    return hash.data();
}

}  // namespace

result<std::string> hash_password(const std::string& password) {
    if (count_characters(password) < min_password_characters || password.size() > max_password_bytes) {
        return problem{refusal::unacceptable,
                       fmt::format("A password takes at least {} characters and at most {} bytes.",
                                   min_password_characters, max_password_bytes)};
    }
    return argon2id(password);
}

bool password_matches(const std::optional<std::string>& hash, const std::string& password) {
    if (!hash) {
        argon2id(password);
        return false;
    }
    return sodium_init() >= 0 &&
           crypto_pwhash_str_verify(hash->c_str(), password.data(), password.size()) == 0;
}

}  // namespace countersign
