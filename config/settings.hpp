#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "config/files.hpp"
#include "config/settings_table.hpp"

namespace countersign {

// Checked values by key. Asking for a key that is not in the table is a programming error.
class section {
public:
    struct entry {
        const setting* row = nullptr;
        std::size_t line = 1;
        std::string value;
        std::string source;  // "env" or "file" when `value` says where a secret is kept
    };

    std::string name;  // of a channel or notifier
    std::string type;
    std::string file;
    std::filesystem::path instance;
    std::map<std::string, entry, std::less<>> entries;

    // A secret kept elsewhere is fetched here, so that commands which do not use it run without it.
    std::string text(std::string_view key) const;
    std::int64_t number(std::string_view key) const;
    bool flag(std::string_view key) const;
    std::chrono::seconds duration(std::string_view key) const;
    // Without a trailing slash, so that a path can follow.
    std::string base_url(std::string_view key) const;
    // Relative to the instance folder; empty when not set.
    std::filesystem::path path(std::string_view key) const;

    [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;
};

struct settings {
    section general;
    std::vector<section> channels;
    std::vector<section> notifiers;
};

// Throws input_error with file, line and cause.
settings parse_settings(const text_file& file, const std::filesystem::path& instance,
                        std::span<const typed_settings> types);

}  // namespace countersign
