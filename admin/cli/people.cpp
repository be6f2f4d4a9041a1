#include "core/accounts/people.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>

#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "core/accounts/credentials.hpp"
#include "core/accounts/passwords.hpp"
#include "core/accounts/totp.hpp"
#include "core/store/connection.hpp"

namespace countersign::cli {
namespace {

template <class Work>
auto with_person(const folder& home, const std::string& name, Work work) {
    return instance(home).open_database().transact(
        [&](store::connection& db) { return work(db, require_user(db, name).value()); });
}

}  // namespace

std::string command_line_user() {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> storage{};
    getpwuid_r(getuid(), &entry, storage.data(), storage.size(), &found);

    return "command line (" + (found ? found->pw_name : std::to_string(getuid())) + ")";
}

void add_user(const folder& home, const user_options& options, const std::string& password) {
    const auto belongs = [&](team group) {
        return std::count(options.teams.begin(), options.teams.end(), name_of(group)) > 0;
    };
    const user person{.name = options.name,
                      .role = from_name<role>(options.role).value(),
                      .in_sales = belongs(team::sales),
                      .in_front_desk = belongs(team::front_desk)};
    auto database = instance(home).open_database();
    const auto hash = hash_password(password).value();
    database.transact([&](store::connection& db) {
        return countersign::add_user(db, current_time(), person, hash, {command_line_user()}).value();
    });
}

void reset_password(const folder& home, const std::string& name, const std::string& password,
                    bool with_totp) {
    const auto hash = hash_password(password).value();
    with_person(home, name, [&](store::connection& db, const user& person) {
        set_password(db, current_time(), person, hash, {command_line_user()}).value();
        if (with_totp) {
            reset_totp(db, current_time(), person, {command_line_user()});
        }
        return true;
    });
}

void set_disabled(const folder& home, const std::string& name, bool disabled) {
    with_person(home, name, [&](store::connection& db, user person) {
        person.disabled = disabled;
        change_user(db, current_time(), person, {command_line_user()}).value();
        return true;
    });
}

std::string create_link(const folder& home, const std::string& name) {
    return "/#/link/" + with_person(home, name, [&](store::connection& db, const user& person) {
               return issue_credential(db, current_time(), person,
                                       {.kind = credential_kind::link, .issued_by = command_line_user()},
                                       link_life)
                   .value();
           });
}

std::string create_token(const folder& home, const std::string& name, const token_options& options) {
    return with_person(home, name, [&](store::connection& db, const user& person) {
        return issue_token(
                   db, current_time(), person,
                   {.issued_by = command_line_user(), .label = options.label, .read_only = options.read_only},
                   options.days.value_or(usual_token_days))
            .value();
    });
}

}  // namespace countersign::cli
