#include "admin/server/instance.hpp"

#include <spdlog/spdlog.h>

#include "bridge/channel.hpp"
#include "bridge/notifiers/notifier.hpp"
#include "core/routing/retraining.hpp"
#include "core/store/connection.hpp"
#include "kb/load/folder.hpp"

namespace countersign {

namespace fs = std::filesystem;

std::vector<typed_settings> setting_types() {
    std::vector<typed_settings> types;
    for (const auto* kind : channel_kinds()) {
        types.push_back({"channels", kind->type, kind->settings});
    }
    for (const auto& kind : notifier_kinds()) {
        types.push_back({"notifiers", kind.type, kind.settings});
    }
    return types;
}

intent_model shipped_router() { return intent_model(shipped_models().front().content); }

void materials::install_in(shop& business) const {
    business.style = style;
    business.blocklist = blocklist;
    business.lexicon = lexicon;
    business.classifier = classifier;
    business.knowledge = books;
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

store::connection instance::open_database() const { return {database(), store::access::write}; }

std::string instance::relative(const fs::path& path) const {
    return path.lexically_normal().lexically_relative(folder_.lexically_normal());
}

materials materials_in(const fs::path& folder, const intent_model& router, const materials& earlier) {
    auto contents = load_kb_folder(
        folder / "kb", earlier.books ? std::span(earlier.books->entries()) : std::span<const entry>());
    auto loaded = earlier;
    loaded.faults = std::move(contents.faults);
    loaded.lost_rules = std::move(contents.lost_rules);
    const auto replace_if_sound = [&](const auto& read) {
        try {
            read();
        } catch (const input_error& fault) {
            if (!earlier.books) {
                throw;
            }
            loaded.faults.emplace_back(fault.what());
        }
    };
    replace_if_sound([&] { loaded.lexicon = std::make_shared<lexicon>(folder); });
    replace_if_sound(
        [&] { loaded.listed_wording = read_blocklist(read_file_if_present(folder / blocklist_path)); });
    replace_if_sound([&] {
        const auto packs = load_language_packs(folder);
        loaded.classifier = std::make_shared<classifier>(packs, router);
        loaded.style = std::make_shared<style_card>(
            read_style_card(read_file_if_present(folder / style_card_path), packs));
    });
    auto banned = loaded.listed_wording;
    banned.insert(banned.end(), loaded.style->banned_words.begin(), loaded.style->banned_words.end());
    for (const auto& read : contents.entries) {
        banned.insert(banned.end(), read.banned_wording.begin(), read.banned_wording.end());
    }
    auto blocklist = std::make_shared<phrase_set>();
    for (const auto& wording : banned) {
        blocklist->add(wording, "");
    }
    loaded.blocklist = std::move(blocklist);
    loaded.books = std::make_shared<library>(std::move(contents.entries), *loaded.classifier, loaded.lexicon);
    return loaded;
}

shop instance::make_shop(const materials& loaded) const {
    const auto& general = settings_.general;
    shop business{.calendar = {general.text("shop.time_zone"), general.text("shop.hours")},
                  .undo_delay = std::chrono::seconds(general.number("sending.undo_seconds")),
                  .rate_max_age = general.duration("rates.max_age"),
                  .remind_after = general.duration("escalations.remind_after"),
                  .warn_before_window = general.duration("escalations.warn_before_window"),
                  .reset_after = general.duration("drafting.reset_after"),
                  .morning = parse_time_of_day(general.text("digest.morning")).value(),
                  .evening = parse_time_of_day(general.text("digest.evening")).value(),
                  .has_chat_model = !general.text("model.chat").empty(),
                  .has_embedding_model = !general.text("model.embeddings").empty()};
    for (const auto& configured : settings_.channels) {
        business.channels[configured.name] = kind_of(configured).rules(configured);
    }
    for (const auto& configured : settings_.notifiers) {
        business.alert_targets[configured.name] = from_name<alert_group>(configured.text("team")).value();
    }
    loaded.install_in(business);
    return business;
}

intent_model instance::stored_router() const {
    auto opened = open_database();
    return model_in_service(store::load_router(opened), shipped_router());
}

std::set<std::string> instance::channel_names() const {
    std::set<std::string> names;
    for (const auto* kind : channel_kinds()) {
        names.emplace(kind->type);
    }
    for (const auto& configured : settings_.channels) {
        names.insert(fold(configured.name));
    }
    return names;
}

std::string public_url(const section& general) {
    const auto* scheme = general.text("admin.certificate").empty() ? "http://" : "https://";
    return general.text("admin.public_url").empty() ? scheme + general.text("admin.listen")
                                                    : general.base_url("admin.public_url");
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
