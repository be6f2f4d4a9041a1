#include "core/accounts/accounts.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <sodium.h>

#include <array>

#include "core/audit/log.hpp"
#include "core/store/accounts.hpp"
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

result<user> add_user(store::connection& db, instant now, user person, const std::string& password_hash,
                      const std::string& added_by) {
    static const RE2 valid_name(R"([\pL\pN](?:[\pL\pM\pN._@+ -]*[\pL\pM\pN])?)");
    if (count_characters(person.name) > 64 || !RE2::FullMatch(person.name, valid_name)) {
        return problem{refusal::unacceptable,
                       "A name takes up to 64 letters and digits, with spaces or . _ @ + - between them."};
    }
    if (store::find_user(db, person.name)) {
        return problem{refusal::conflict, fmt::format("There is already a person named {}.", person.name)};
    }
    person.id = store::add_user(db, person, password_hash);
    audit(db, now, audit_kind::user_added, std::nullopt,
          {{"user", person.id},
           {"name", person.name},
           {"role", person.role},
           {"sales", person.in_sales},
           {"front_desk", person.in_front_desk},
           {"added_by", added_by}});
    return person;
}

result<std::string> issue_credential(store::connection& db, instant now, const std::string& user_name,
                                     credential_kind kind, const std::string& issued_by) {
    const auto person = store::find_user(db, user_name);
    if (!person) {
        return problem{
            refusal::not_found,
            fmt::format("There is no person named {}. Add one with `countersign user add`.", user_name)};
    }
    const bool is_token = kind == credential_kind::token;
    // 256 random bits need no slow hash.
    auto secret = (is_token ? "cs_" : "") + to_hex(random_bytes(32));
    const auto id = store::add_credential(
        db, {.user_id = person->id, .kind = kind, .issued_by = issued_by}, sha256({secret}), now,
        is_token ? std::nullopt : std::optional<instant>(now + sign_in_life));
    audit(db, now, is_token ? audit_kind::token_issued : audit_kind::signed_in, std::nullopt,
          {{"user", person->id}, {"name", person->name}, {"credential", id}, {"issued_by", issued_by}});
    return secret;
}

std::optional<actor> authenticate(store::connection& db, instant now, credential_kind kind,
                                  std::string_view secret) {
    return store::find_actor(db, sha256({secret}), kind, now);
}

void revoke_credential(store::connection& db, instant now, const actor& holder) {
    store::end_credential(db, holder.proof.id, now);
    audit(db, now, audit_kind::signed_out, std::nullopt, json::object(), &holder);
}

}  // namespace countersign
