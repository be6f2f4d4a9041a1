#include "admin/server/instance.hpp"

#include <spdlog/spdlog.h>

#include "bridge/channel.hpp"
#include "kb/library.hpp"

namespace countersign {

namespace fs = std::filesystem;

std::vector<typed_settings> setting_types() {
    std::vector<typed_settings> types;
    for (const auto* kind : channel_kinds()) {
        types.push_back({"channels", kind->rules.type, kind->settings});
    }
    return types;
}

instance::instance(fs::path folder) : folder_(std::move(folder)) {
    const auto file = (folder_ / "config/settings.yaml").lexically_normal();
    if (!fs::exists(file)) {
        throw input_error(
            fmt::format("{} is not an instance folder: it has no config/settings.yaml. Make one with "
                        "`countersign init DIR`, or name yours with -C DIR",
                        fs::absolute(folder_).lexically_normal().string()));
    }
    settings_ = parse_settings(read_file(file), folder_, setting_types());
    restrict_to_owner(file);
}

fs::path instance::database() const {
    fs::create_directories(folder_ / "data");
    restrict_to_owner(folder_ / "data");
    return folder_ / "data/countersign.db";
}

shop instance::load_shop() const {
    const auto& general = settings_.general;
    const auto packs = load_language_packs(folder_);
    shop business{.calendar = {general.text("shop.time_zone"), general.text("shop.hours")},
                  .undo_delay = std::chrono::seconds(general.number("sending.undo_seconds")),
                  .style = load_style_card(folder_, packs),
                  .classifier = std::make_shared<classifier>(packs),
                  .knowledge = std::make_shared<library>(folder_ / "kb", language_detector(packs))};
    for (const auto& configured : settings_.channels) {
        business.channels[configured.name] = kind_of(configured).rules;
    }
    return business;
}

void restrict_to_owner(const fs::path& path) {
    constexpr auto shared = fs::perms::group_all | fs::perms::others_all;
    if ((fs::status(path).permissions() & shared) != fs::perms::none) {
        std::error_code error;
        fs::permissions(path, shared, fs::perm_options::remove, error);
        spdlog::warn("{} was open to other users; {}", path.string(),
                     error ? "closing it failed: " + error.message() : "now only its owner can read it");
    }
}

}  // namespace countersign
