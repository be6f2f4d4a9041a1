#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/store/checkpointer.hpp"

namespace countersign::store {

class connection;

struct write_job {
    // Its changes are undone if it returns false or throws.
    std::function<bool(connection&)> work;
    // Called on the writer's thread after the fsync, or with the reason that the job was not stored.
    std::function<void(std::exception_ptr)> done;
};

// The server's one writing thread. Whatever has queued shares a transaction, and so one fsync.
// The queue is bounded by its callers: each connection and worker waits for its one job.
class writer {
public:
    explicit writer(const std::filesystem::path& file);
    ~writer();

    void submit(write_job job);
    // Lets a long job see that it is holding others up.
    bool has_several_jobs() const { return unfinished_ > 1; }

    // Commits what has queued and ends the thread. Later jobs are never completed.
    void stop();

private:
    void commit_until_stopped(const std::stop_token& stop);
    void commit(std::vector<write_job>& jobs);

    std::unique_ptr<connection> connection_;
    checkpointer checkpoints_;
    std::atomic<std::size_t> unfinished_ = 0;
    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::vector<write_job> queue_;
    std::jthread thread_;
};

}  // namespace countersign::store
