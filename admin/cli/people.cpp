#include <pwd.h>
#include <unistd.h>

#include <array>

#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "core/accounts/accounts.hpp"
#include "core/store/connection.hpp"

namespace countersign::cli {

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
    store::connection database(instance(home).database(), store::access::write);
    const auto hash = hash_password(password).value();
    database.transact([&](store::connection& db) {
        return countersign::add_user(db, current_time(), person, hash, command_line_user()).value();
    });
}

std::string create_token(const folder& home, const std::string& name) {
    return store::connection(instance(home).database(), store::access::write)
        .transact([&](store::connection& db) {
            return issue_credential(db, current_time(), name, credential_kind::token, command_line_user())
                .value();
        });
}

}  // namespace countersign::cli
