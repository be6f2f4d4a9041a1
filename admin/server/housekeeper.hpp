#pragma once

#include <condition_variable>
#include <thread>

#include "admin/server/custodian.hpp"
#include "admin/server/instance.hpp"
#include "bridge/desk.hpp"

namespace countersign {

// On a thread of its own: reloads the owner's files, retrains the router, redoes drafts that have gone out
// of date, raises the alerts that are due, and looks after the record.
class housekeeper {
public:
    housekeeper(const instance& home, desk& office, const materials& loaded, std::uint64_t files_seen);

    struct report {
        std::shared_ptr<const library> books;
        std::vector<std::string> faults;  // why the files on disk are not the ones in service
        std::int64_t router_runs = 0;
        std::string router_refusal;
    };
    report current() const;

    // Returns once the files as they now stand are in service. From any thread.
    void reload_now();

    // Signs the log as it then stands.
    void stop();

    // Changes whenever one of the reloadable files does.
    static std::uint64_t files_signature(const std::filesystem::path& folder);

private:
    void run(const std::stop_token& stop);
    void watch_files();
    void load_files(std::uint64_t signature);
    void reload();
    void retrain_router();
    void redo_drafts();
    void remember_figures();
    void raise_alerts();

    instance home_;
    desk& office_;
    custodian records_;
    mutable std::mutex mutex_;
    report report_;
    std::mutex loading_;
    std::atomic<bool> lessons_changed_ = false;
    std::uint64_t files_loaded_;
    std::uint64_t files_last_seen_;
    std::vector<std::string> listed_wording_;
    std::optional<std::int64_t> corrections_seen_;
    std::string freshness_seen_;
    std::string version_remembered_;

    std::jthread thread_;
};

}  // namespace countersign
