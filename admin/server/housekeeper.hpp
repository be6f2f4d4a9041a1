#pragma once

#include <condition_variable>
#include <thread>

#include "admin/server/instance.hpp"
#include "bridge/desk.hpp"

namespace countersign {

// On a thread of its own: reloads the owner's files, retrains the router, redoes drafts that have gone out
// of date, and raises the alerts that are due.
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

    void stop() { thread_ = {}; }

    // Changes whenever one of the reloadable files does.
    static std::uint64_t files_signature(const std::filesystem::path& folder);

private:
    void run(const std::stop_token& stop);
    void watch_files();
    void reload();
    void retrain_router();
    void redo_drafts();
    void raise_alerts();
    void finish_erasures();

    instance home_;
    desk& office_;
    mutable std::mutex mutex_;
    report report_;
    std::uint64_t files_loaded_;
    std::uint64_t files_last_seen_;
    std::vector<std::string> left_out_;
    std::optional<std::int64_t> corrections_seen_;
    std::string freshness_seen_;
    std::optional<instant> erasure_finished_;
    std::jthread thread_;
};

}  // namespace countersign
