#pragma once

#include <fmt/format.h>

#include "admin/cli/blocking.hpp"
#include "admin/server/instance.hpp"
#include "bridge/desk.hpp"

namespace countersign::cli {

// An instance with its files loaded, for a command that works as the server would.
struct opened_shop {
    explicit opened_shop(const std::filesystem::path& path) : opened_shop(path, path) {}
    // With no folder for the materials it opens sooner, for a command that reads only the database.
    opened_shop(const std::filesystem::path& path, const std::optional<std::filesystem::path>& materials_from)
        : home(path),
          loaded(materials_from ? materials_in(*materials_from, home.stored_router()) : materials()),
          office(home.database(), home.make_shop(loaded)) {}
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
