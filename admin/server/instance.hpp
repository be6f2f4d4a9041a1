#pragma once

#include <set>

#include "config/embedded.hpp"
#include "config/settings.hpp"
#include "core/conversation/shop.hpp"
#include "kb/library.hpp"

namespace countersign {

// The router's model, as the build trained it.
std::span<const embedded_file> shipped_models();
intent_model shipped_router();

// The console, the sandbox's phone page and the API's description, as the build bundled them.
std::span<const embedded_file> shipped_console();

// The settings of every type of channel and notifier.
std::vector<typed_settings> setting_types();

// What the owner's files make, which a running server reloads.
struct materials {
    std::shared_ptr<const style_card> style;
    std::shared_ptr<const phrase_set> blocklist;
    std::shared_ptr<const countersign::lexicon> lexicon;
    std::shared_ptr<const countersign::classifier> classifier;
    std::shared_ptr<const library> books;
    std::vector<std::string> listed_wording;  // of the blocklist's own file
    std::vector<std::string> faults;          // of files that could not be read, each with its line and cause
    std::string lost_rules;                   // the fault of a knowledge file that sets bans or notices

    void install_in(shop& business) const;
};

// A broken file keeps its part of `earlier`. With none, a broken style card or blocklist throws input_error.
materials materials_in(const std::filesystem::path& folder, const intent_model& router,
                       const materials& earlier = {});

// An instance folder. Every function throws input_error for a fault in its files.
class instance {
public:
    explicit instance(std::filesystem::path folder);

    const std::filesystem::path& folder() const { return folder_; }
    const countersign::settings& settings() const { return settings_; }

    // Also makes the data folder if it is missing, and closes it to all but its owner.
    std::filesystem::path database() const;
    store::connection open_database() const;

    // A path inside the folder, as its owner knows it.
    std::string relative(const std::filesystem::path& path) const;

    materials load_materials(const intent_model& router) const { return materials_in(folder_, router); }
    shop make_shop(const materials& loaded) const;

    // The router's model as the database has it.
    intent_model stored_router() const;

    // The names and types that a knowledge entry's `channels` may hold.
    std::set<std::string> channel_names() const;

private:
    std::filesystem::path folder_;
    countersign::settings settings_;
};

// Takes the group's and others' permissions away, saying so if there were any.
void restrict_to_owner(const std::filesystem::path& path);

// Where alerts send staff.
std::string public_url(const section& general);

}  // namespace countersign
