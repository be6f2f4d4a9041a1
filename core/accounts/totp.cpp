#include "core/accounts/totp.hpp"

#include <liboath/oath.h>

#include "core/audit/log.hpp"
#include "core/store/accounts.hpp"
#include "core/text/fold.hpp"

namespace countersign {
namespace {

constexpr int recovery_code_count = 10;

// As a person may type or paste it.
std::string plain_code(const std::string& typed) {
    auto code = fold(typed);
    std::erase_if(code, [](char one) { return one == ' ' || one == '-'; });
    return code;
}

// The time step that the code is for, allowing one either way for a phone's clock.
std::optional<std::int64_t> step_of(const bytes& secret, const std::string& code, instant now) {
    std::uint64_t step = 0;
    if (secret.empty() || code.size() != 6 ||
        oath_totp_validate3(as_text(secret).begin(), secret.size(), unix_seconds(now),
                            OATH_TOTP_DEFAULT_TIME_STEP_SIZE, 0, 1, nullptr, &step, code.c_str()) < 0) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(step);
}

}  // namespace

std::string begin_totp(store::connection& db, const user& person) {
    auto state = store::load_totp(db, person.id);
    state.pending = random_bytes(20);
    store::save_totp(db, person.id, state);
    char* encoded = nullptr;
    std::size_t length = 0;
    if (oath_base32_encode(as_text(state.pending).begin(), state.pending.size(), &encoded, &length) !=
        OATH_OK) {
        throw std::bad_alloc();
    }
    return {std::unique_ptr<char, decltype(&std::free)>(encoded, std::free).get(), length};
}

result<std::vector<std::string>> finish_totp(store::connection& db, instant now, const actor& by,
                                             const std::string& code) {
    const auto state = store::load_totp(db, by.person.id);
    const auto step = step_of(state.pending, plain_code(code), now);
    if (!step) {
        return problem{refusal::unacceptable,
                       "The code is wrong. Check the phone's clock, and try the next one."};
    }
    store::save_totp(db, by.person.id, {state.pending, {}, *step});
    std::vector<std::string> codes;
    std::vector<bytes> digests;
    for (int index = 0; index < recovery_code_count; ++index) {
        auto made = to_hex(random_bytes(8));
        digests.push_back(sha256({made}));
        codes.push_back(made.insert(8, "-"));
    }
    store::replace_recovery_codes(db, by.person.id, digests);
    // Whoever signed in with the password alone must not stay.
    const auto ended = store::end_sign_ins_of(db, by.person.id, by.proof.id, now);
    audit(db, now, audit_kind::totp_changed, std::nullopt,
          {{"user", by.person.id}, {"on", true}, {"ended", ended}}, &by);
    return codes;
}

bool spend_code(store::connection& db, instant now, const user& person, const std::string& code) {
    auto state = store::load_totp(db, person.id);
    if (const auto step = step_of(state.secret, plain_code(code), now); step > state.last_step) {
        state.last_step = *step;
        store::save_totp(db, person.id, state);
        return true;
    }
    return store::take_recovery_code(db, person.id, sha256({plain_code(code)}));
}

void reset_totp(store::connection& db, instant now, const user& person, const authority& source) {
    store::save_totp(db, person.id, {});
    store::replace_recovery_codes(db, person.id, {});
    audit(db, now, audit_kind::totp_changed, std::nullopt,
          {{"user", person.id}, {"on", false}, {"source", source.name}}, source.by);
}

void require_totp(store::connection& db, instant now, const actor& by, bool required) {
    store::set_totp_required(db, required);
    audit(db, now, audit_kind::settings_changed, std::nullopt, {{"changed", {{"require_totp", required}}}},
          &by);
}

bool must_set_up_totp(store::connection& db, const actor& by) {
    return by.proof.kind == credential_kind::sign_in && !by.person.has_totp &&
           by.person.oidc_subject.empty() && store::is_totp_required(db);
}

}  // namespace countersign
