#pragma once

#include <fmt/format.h>

#include "admin/cli/blocking.hpp"
#include "admin/server/instance.hpp"
#include "bridge/desk.hpp"

namespace countersign::cli {

// An instance with its files loaded, for a command that works as the server would.
struct opened_shop {
    explicit opened_shop(const std::filesystem::path& path) : opened_shop(instance(path)) {}
    explicit opened_shop(const instance& found)
        : opened_shop(found, found.load_materials(found.stored_router())) {}
    opened_shop(instance found, materials given)
        : home(std::move(found)), loaded(std::move(given)), office(home.database(), home.make_shop(loaded)) {}
    opened_shop(const opened_shop&) = delete;
    ~opened_shop() { office.stop(); }

    void require_no_faults() const {
        if (!loaded.faults.empty()) {
            throw input_error(fmt::to_string(fmt::join(loaded.faults, "\n")));
        }
    }

    instance home;
    materials loaded;
    asio::io_context loop{1};
    desk office;
};

}  // namespace countersign::cli
