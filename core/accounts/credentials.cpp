#include "core/accounts/credentials.hpp"

#include <fmt/core.h>

#include "core/audit/log.hpp"
#include "core/store/accounts.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

bool is_idle(const credential& proof, instant now, std::chrono::seconds limit) {
    return proof.kind == credential_kind::sign_in && now - proof.used_at >= limit;
}

}  // namespace

result<std::string> issue_credential(store::connection& db, instant now, const user& holder,
                                     credential wanted, std::chrono::seconds life, const actor* by) {
    if (store::load_user(db, holder.id).disabled) {
        return problem{refusal::forbidden,
                       fmt::format("{} is disabled. An admin can enable them.", holder.name)};
    }
    // 256 random bits need no slow hash.
    auto secret = (wanted.kind == credential_kind::token ? "cs_" : "") + to_hex(random_bytes(32));
    wanted.user_id = holder.id;
    wanted.created_at = wanted.used_at = now;
    wanted.ends_at = now + life;
    wanted.id = store::add_credential(db, wanted, sha256({secret}));
    const actor signed_in{holder, wanted};
    const bool is_sign_in = wanted.kind == credential_kind::sign_in;
    audit(db, now, is_sign_in ? audit_kind::signed_in : audit_kind::token_issued, std::nullopt,
          {{"user", holder.id},
           {"name", holder.name},
           {"credential", wanted.id},
           {"type", wanted.kind},
           {"issued_by", wanted.issued_by},
           {"read_only", wanted.read_only},
           {"ends_at", wanted.ends_at}},
          is_sign_in ? &signed_in : by);
    return secret;
}

result<std::string> issue_token(store::connection& db, instant now, const user& holder, credential wanted,
                                std::int64_t days, const actor* by) {
    constexpr std::int64_t max_days = 3650;
    constexpr std::size_t max_label_characters = 100;
    if (days < 1 || days > max_days || count_characters(wanted.label) > max_label_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("A token lasts 1 to {} days, and its label takes up to {} characters.",
                                   max_days, max_label_characters)};
    }
    wanted.kind = credential_kind::token;
    return issue_credential(db, now, holder, std::move(wanted), std::chrono::days(days), by);
}

std::optional<actor> authenticate(store::connection& db, instant now, credential_kind kind,
                                  std::string_view secret, std::chrono::seconds idle_limit) {
    auto found = store::find_actor(db, sha256({secret}), kind, now);
    return found && is_idle(found->proof, now, idle_limit) ? std::nullopt : found;
}

bool is_still_valid(store::connection& db, instant now, row_id credential_id,
                    std::chrono::seconds idle_limit) {
    const auto proof = store::find_credential(db, credential_id).value();
    return proof.ends_at > now && !is_idle(proof, now, idle_limit);
}

std::optional<user> redeem_link(store::connection& db, instant now, std::string_view secret) {
    const auto found = authenticate(db, now, credential_kind::link, secret, {});
    if (!found) {
        return std::nullopt;
    }
    store::end_credential(db, found->proof.id, now);
    audit(db, now, audit_kind::token_revoked, std::nullopt,
          {{"user", found->person.id}, {"ended", {found->proof.id}}, {"source", "its one use"}});
    return found->person;
}

result<void> revoke_credential(store::connection& db, instant now, const actor& by, row_id credential_id) {
    const auto found = store::find_credential(db, credential_id);
    if (!found || found->ends_at <= now ||
        (found->user_id != by.person.id && by.person.role != role::admin)) {
        return problem{refusal::not_found, "You have no such token."};
    }
    store::end_credential(db, credential_id, now);
    audit(db, now,
          found->kind == credential_kind::sign_in ? audit_kind::signed_out : audit_kind::token_revoked,
          std::nullopt, {{"user", found->user_id}, {"ended", {credential_id}}}, &by);
    return {};
}

}  // namespace countersign
