#include "core/accounts/people.hpp"

#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/accounts/totp.hpp"
#include "core/store/accounts.hpp"

namespace countersign::api {
namespace {

user with_rights(user person, const call& made) {
    if (made.body.contains("role")) {
        person.role = named<role>("role", made.text("role"));
    }
    if (made.body.contains("teams")) {
        person.in_sales = person.in_front_desk = false;
        for (const auto& name : made.texts("teams")) {
            (named<team>("teams", name) == team::sales ? person.in_sales : person.in_front_desk) = true;
        }
    }
    return person;
}

// Or else a stolen token could outlast its own expiry.
void require_sign_in(const call& made) {
    if (made.by.proof.kind != credential_kind::sign_in) {
        refuse(refusal::forbidden, "A token cannot do this. Sign in with your password.");
    }
}

task<> require_own_password(const call& made, std::string_view field) {
    require_sign_in(made);
    if (!co_await is_password_of(made, made.by.person.name, made.text(field))) {
        refuse(refusal::forbidden, "That is not your current password.");
    }
}

}  // namespace

task<http::response> list_people(const call& made) {
    co_return co_await made.office().read([](txn& tx) {
        return http::json_response(
            page_of(views_of(store::list_users(tx.db), [](const user& person) { return view_of(person); })));
    });
}

task<http::response> create_person(const call& made) {
    require_sign_in(made);
    const auto wanted =
        with_rights({.name = made.text("name"), .role = named<role>("role", made.text("role"))}, made);
    const auto hash = co_await hash_of_new_password(made);
    const auto added = co_await made.write(
        [&](txn& tx) { return add_user(tx.db, tx.now, wanted, hash, authority::of(made.by)); });
    co_return http::json_response(view_of(added.value()), 201);
}

task<http::response> change_person(const call& made) {
    if (made.body.contains("password") || made.flag("reset_totp")) {
        require_sign_in(made);
    }
    const auto hash = made.body.contains("password") ? co_await hash_of_new_password(made) : std::string();
    co_return http::json_response(co_await made.write([&](txn& tx) {
        auto person = with_rights(require_user(tx.db, made.path_value).value(), made);
        person.disabled = made.body.contains("disabled") ? made.flag("disabled") : person.disabled;
        change_user(tx.db, tx.now, person, authority::of(made.by)).value();
        if (!hash.empty()) {
            set_password(tx.db, tx.now, person, hash, authority::of(made.by)).value();
        }
        if (made.flag("reset_totp")) {
            reset_totp(tx.db, tx.now, person, authority::of(made.by));
        }
        tx.changed.everything = true;
        return view_of(store::load_user(tx.db, person.id));
    }));
}

task<http::response> change_own_password(const call& made) {
    co_await require_own_password(made, "current");
    const auto hash = co_await hash_of_new_password(made);
    co_await made.write(
        [&](txn& tx) { set_password(tx.db, tx.now, made.by.person, hash, authority::of(made.by)).value(); });
    co_return done();
}

task<http::response> begin_own_totp(const call& made) {
    co_await require_own_password(made, "password");
    const auto secret = co_await made.write([&](txn& tx) { return begin_totp(tx.db, made.by.person); });
    co_return http::json_response(
        {{"secret", secret},
         {"uri", fmt::format("otpauth://totp/Countersign:{}?secret={}&issuer=Countersign",
                             http::percent_encode(made.by.person.name), secret)}});
}

task<http::response> finish_own_totp(const call& made) {
    require_sign_in(made);
    const auto codes =
        co_await made.write([&](txn& tx) { return finish_totp(tx.db, tx.now, made.by, made.text("code")); });
    co_return http::json_response({{"recovery_codes", codes.value()}});
}

task<http::response> get_policy(const call& made) {
    const bool required = co_await made.office().read([](txn& tx) { return store::is_totp_required(tx.db); });
    co_return http::json_response({{"require_totp", required}});
}

task<http::response> put_policy(const call& made) {
    const bool required = made.required_flag("require_totp");
    co_await made.write([&](txn& tx) { require_totp(tx.db, tx.now, made.by, required); });
    co_return http::json_response({{"require_totp", required}});
}

task<http::response> list_tokens(const call& made) {
    co_return co_await made.office().read([&](txn& tx) {
        auto tokens = store::valid_tokens(tx.db, tx.now);
        std::erase_if(tokens, [&](const credential& one) {
            return one.user_id != made.by.person.id && made.by.person.role != role::admin;
        });
        return http::json_response(page_of(views_of(tokens, [&](const credential& one) {
            return json{{"id", one.id},
                        {"user", store::load_user(tx.db, one.user_id).name},
                        {"label", one.label},
                        {"read_only", one.read_only},
                        {"created_at", one.created_at},
                        {"ends_at", one.ends_at}};
        })));
    });
}

task<http::response> create_token(const call& made) {
    require_sign_in(made);
    const credential wanted{.issued_by = made.by.person.name,
                            .label = made.optional_text("label"),
                            .read_only = made.flag("read_only")};
    const auto days = made.optional_id("days").value_or(usual_token_days);
    const auto token = co_await made.write(
        [&](txn& tx) { return issue_token(tx.db, tx.now, made.by.person, wanted, days, &made.by); });
    co_return http::json_response({{"token", token.value()}}, 201);
}

task<http::response> delete_token(const call& made) {
    co_await made.write([&](txn& tx) { revoke_credential(tx.db, tx.now, made.by, made.id()).value(); });
    co_return done();
}

}  // namespace countersign::api
