#include "core/store/writer.hpp"

#include <sqlite3.h>

#include "core/store/connection.hpp"

namespace countersign::store {
namespace {

std::exception_ptr run_in_savepoint(connection& db, const write_job& job) {
    std::exception_ptr error;
    bool keep = false;
    db.run("SAVEPOINT job");
    try {
        keep = job.work(db);
    } catch (...) {
        if (!db.in_transaction()) {
            throw;
        }
        error = std::current_exception();
    }
    if (!keep) {
        db.run("ROLLBACK TO job");
    }
    db.run("RELEASE job");
    return error;
}

}  // namespace

bool is_storage_failure(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const SQLite::Exception& failure) {
        return failure.getErrorCode() != SQLITE_CONSTRAINT && failure.getErrorCode() != SQLITE_TOOBIG;
    } catch (...) {
        return false;
    }
}

writer::writer(const std::filesystem::path& file)
    : connection_(std::make_unique<connection>(file, access::write)),
      thread_([this](const std::stop_token& stop) { commit_until_stopped(stop); }) {}

writer::~writer() = default;

void writer::submit(write_job job) {
    {
        const std::lock_guard lock(mutex_);
        queue_.push_back(std::move(job));
    }
    queued_.notify_one();
}

void writer::stop() { thread_ = {}; }

void writer::commit_until_stopped(const std::stop_token& stop) {
    std::vector<write_job> jobs;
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
    }
}

void writer::commit(std::vector<write_job>& jobs) {
    std::vector<std::exception_ptr> errors;
    try {
        errors = connection_->transact([&](connection& db) {
            std::vector<std::exception_ptr> outcomes;
            outcomes.reserve(jobs.size());
            for (const auto& job : jobs) {
                outcomes.push_back(run_in_savepoint(db, job));
            }
            return outcomes;
        });
    } catch (...) {
        errors.assign(jobs.size(), std::current_exception());
    }
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        jobs[index].done(errors[index]);
    }
}

}  // namespace countersign::store
