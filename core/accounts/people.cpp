#include "core/accounts/people.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/audit/log.hpp"
#include "core/store/accounts.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

void audit_person(store::connection& db, instant now, audit_kind kind, const user& person,
                  const authority& source, const std::vector<row_id>& ended = {}) {
    audit(db, now, kind, std::nullopt,
          {{"user", person.id},
           {"name", person.name},
           {"role", person.role},
           {"sales", person.in_sales},
           {"front_desk", person.in_front_desk},
           {"disabled", person.disabled},
           {"ended", ended},
           {"source", source.name}},
          source.by);
}

}  // namespace

result<user> add_user(store::connection& db, instant now, user person, const std::string& password_hash,
                      const authority& source) {
    static const RE2 valid_name(R"([\pL\pN](?:[\pL\pM\pN._@+ -]*[\pL\pM\pN])?)");
    if (count_characters(person.name) > 64 || !RE2::FullMatch(person.name, valid_name)) {
        return problem{refusal::unacceptable,
                       "A name takes up to 64 letters and digits, with spaces or . _ @ + - between them."};
    }
    if (store::find_user(db, person.name)) {
        return problem{refusal::conflict, fmt::format("There is already a person named {}.", person.name)};
    }
    person.id = store::add_user(db, person, password_hash);
    audit_person(db, now, audit_kind::user_added, person, source);
    return person;
}

result<user> require_user(store::connection& db, const std::string& name) {
    if (auto person = store::find_user(db, name)) {
        return std::move(*person);
    }
    return problem{refusal::not_found,
                   fmt::format("There is no person named {}. Add one with `countersign user add`.", name)};
}

result<void> change_user(store::connection& db, instant now, const user& changed, const authority& source) {
    const auto before = store::load_user(db, changed.id);
    if (before.rights() == changed.rights()) {
        return {};
    }
    const auto governs = [](const user& one) { return one.role == role::admin && !one.disabled; };
    const auto everyone = store::list_users(db);
    if (source.by && governs(before) && !governs(changed) &&
        std::count_if(everyone.begin(), everyone.end(), governs) == 1) {
        return problem{refusal::conflict, "This is the last admin. Make someone else an admin first."};
    }
    store::update_user(db, changed);
    audit_person(db, now, audit_kind::user_changed, changed, source,
                 changed.disabled ? store::end_credentials_of(db, changed.id, now) : std::vector<row_id>());
    return {};
}

result<void> set_password(store::connection& db, instant now, const user& person,
                          const std::string& password_hash, const authority& source) {
    if (!person.oidc_subject.empty()) {
        return problem{
            refusal::conflict,
            fmt::format("{} signs in through OpenID Connect, and has no password here.", person.name)};
    }
    store::set_password_hash(db, person.id, password_hash);
    // Someone else resets it when it may be stolen, and the thief may have made a token.
    const auto ended = source.by && source.by->person.id == person.id
                           ? store::end_sign_ins_of(db, person.id, source.by->proof.id, now)
                           : store::end_credentials_of(db, person.id, now);
    audit(db, now, audit_kind::password_changed, std::nullopt,
          {{"user", person.id}, {"name", person.name}, {"ended", ended}, {"source", source.name}}, source.by);
    return {};
}

boost::system::result<user, oidc_failure> admit_from_provider(store::connection& db, instant now,
                                                              user described, bool has_role) {
    const auto known = store::find_oidc_user(db, described.oidc_subject);
    if (!has_role) {
        if (const auto ended = known ? store::end_credentials_of(db, known->id, now) : std::vector<row_id>();
            !ended.empty()) {
            audit(db, now, audit_kind::token_revoked, std::nullopt,
                  {{"user", known->id}, {"ended", ended}, {"source", by_provider}});
        }
        return oidc_failure::no_role;
    }
    if (!known) {
        // Matching by name would let the provider's users take over local accounts.
        auto added = add_user(db, now, std::move(described), "", {by_provider});
        if (added) {
            return std::move(*added);
        }
        return added.error().code == refusal::conflict ? oidc_failure::name_taken : oidc_failure::provider;
    }
    if (known->disabled) {
        return oidc_failure::disabled;
    }
    described.id = known->id;
    described.name = known->name;
    change_user(db, now, described, {by_provider}).value();
    return described;
}

}  // namespace countersign
