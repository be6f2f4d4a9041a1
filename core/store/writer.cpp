#include "core/store/writer.hpp"

#include <algorithm>

#include "core/store/connection.hpp"

namespace countersign::store {
namespace {

// A savepoint copies each page that it changes, which a transaction's first job can do without.
std::exception_ptr run_undoably(connection& db, const write_job& job, bool is_first) {
    std::exception_ptr error;
    bool keep = false;
    if (!is_first) {
        db.run("SAVEPOINT job");
    }
    try {
        keep = job.work(db);
    } catch (...) {
        if (!db.in_transaction()) {
            throw;
        }
        error = std::current_exception();
    }
    if (!keep) {
        is_first ? db.start_over() : void(db.run("ROLLBACK TO job"));
    }
    if (!is_first) {
        db.run("RELEASE job");
    }
    return error;
}

}  // namespace

writer::writer(const std::filesystem::path& file)
    : connection_(std::make_unique<connection>(file, access::write)),
      checkpoints_(file),
      thread_([this](const std::stop_token& stop) { commit_until_stopped(stop); }) {}

writer::~writer() = default;

void writer::submit(write_job job) {
    {
        const std::lock_guard lock(mutex_);
        queue_.push_back(std::move(job));
        ++unfinished_;
    }
    queued_.notify_one();
}

void writer::stop() { thread_ = {}; }

void writer::commit_until_stopped(const std::stop_token& stop) {
    std::vector<write_job> jobs;
    connection_->watch_log();
    for (;;) {
        {
            std::unique_lock lock(mutex_);
            if (!queued_.wait(lock, stop, [this] { return !queue_.empty(); })) {
                return;
            }
            jobs.swap(queue_);
        }
        commit(jobs);
        jobs.clear();
        checkpoints_.after_commit(*connection_);
    }
}

void writer::commit(std::vector<write_job>& jobs) {
    std::vector<std::exception_ptr> errors;
    try {
        errors = connection_->transact([&](connection& db) {
            std::vector<std::exception_ptr> outcomes;
            outcomes.reserve(jobs.size());
            for (const auto& job : jobs) {
                outcomes.push_back(run_undoably(db, job, outcomes.empty()));
            }
            return outcomes;
        });
    } catch (...) {
        errors.assign(jobs.size(), std::current_exception());
    }
    unfinished_ -= jobs.size();
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        jobs[index].done(errors[index]);
    }
}

}  // namespace countersign::store
