#pragma once

#include "config/settings.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

// The settings of every type of channel.
std::vector<typed_settings> setting_types();

// An instance folder. Every function throws input_error for a fault in its files.
class instance {
public:
    explicit instance(std::filesystem::path folder);

    const std::filesystem::path& folder() const { return folder_; }
    const countersign::settings& settings() const { return settings_; }

    // Also makes the data folder if it is missing, and closes it to all but its owner.
    std::filesystem::path database() const;

    shop load_shop() const;

private:
    std::filesystem::path folder_;
    countersign::settings settings_;
};

// Takes the group's and others' permissions away, saying so if there were any.
void restrict_to_owner(const std::filesystem::path& path);

}  // namespace countersign
