#pragma once

#include <boost/asio/thread_pool.hpp>
#include <future>
#include <mutex>

#include "bridge/async.hpp"
#include "bridge/metrics.hpp"
#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/writer.hpp"

namespace countersign {

// Where tasks meet the rules. Each call runs off the event loop, in a transaction, with the current shop.
// Exceptions come back to the caller.
class desk {
public:
    // `on_work` is called, on any thread, after a commit that queued a send, an alert or a draft job;
    // `on_change` after one that changed what staff see.
    desk(
        std::filesystem::path database, shop business, std::function<void()> on_work = [] {},
        std::function<void(changes)> on_change = [](const changes&) {});

    std::shared_ptr<const shop> current_shop() const;
    void change_shop(const std::function<void(shop&)>& change);

    // Resumes after the fsync. A refused `result` undoes the work.
    template <class Work, class Value = std::invoke_result_t<Work, txn&>>
    task<Value> write(Work work) {
        if constexpr (std::is_void_v<Value>) {
            co_await commit([&](txn& tx) {
                work(tx);
                return true;
            });
        } else {
            std::optional<Value> value;
            co_await commit([&](txn& tx) { return succeeded(value.emplace(work(tx))); });
            co_return std::move(*value);
        }
    }

    template <class Work>
    auto read(Work work) {
        return read_on(readers_, std::move(work));
    }

    // For long reads, such as reports. They give way to all else for the processor.
    template <class Work>
    auto read_at_leisure(Work work) {
        return read_on(leisurely_, [work = std::move(work)](txn& tx) {
            lower_thread_priority();
            return work(tx);
        });
    }

    bool is_writer_wanted() const { return writer_.has_several_jobs(); }
    bool is_damaged() const;
    countersign::metrics& metrics() { return metrics_; }

    std::filesystem::path media_path(row_id id) const {
        return database_.parent_path() / "media" / std::to_string(id);
    }

    // For slow work that needs no database, one piece at a time.
    task<> compute(std::function<void()> work);

    // The blocking forms, for threads of their own.
    std::future<void> begin_write(std::function<void(txn&)> work);
    void write_now(std::function<void(txn&)> work) { begin_write(std::move(work)).get(); }
    void read_now(const std::function<void(txn&)>& work);

    // Takes erased data off the disk: files, the search index and the write-ahead log. False if a long read
    // is in the way.
    bool finish_erasure() const;
    // The last of those alone.
    bool empty_log() const;

    // Finishes what has queued. Call it before destroying the event loops that wait on it.
    void stop();

private:
    template <class T>
    static bool succeeded(const T&) {
        return true;
    }
    template <class T>
    static bool succeeded(const result<T>& outcome) {
        return outcome.has_value();
    }

    template <class Work, class Value = std::invoke_result_t<Work, txn&>>
    task<Value> read_on(asio::thread_pool& pool, Work work) {
        std::optional<Value> value;
        co_await run_on(pool, [&] { read_now([&](txn& tx) { value.emplace(work(tx)); }); });
        co_return std::move(*value);
    }

    static void lower_thread_priority();
    store::write_job job_for(std::function<bool(txn&)> work, std::function<void(std::exception_ptr)> done);
    task<> commit(std::function<bool(txn&)> work);

    std::filesystem::path database_;
    countersign::metrics metrics_;
    std::function<void()> on_work_;
    std::function<void(changes)> on_change_;
    bool work_queued_ = false;  // this and the next are for the writer's thread only
    changes unpublished_;
    mutable std::mutex mutex_;
    std::shared_ptr<const shop> shop_;
    std::vector<std::shared_ptr<store::connection>> idle_readers_;
    store::writer writer_;
    asio::thread_pool readers_{2};
    asio::thread_pool leisurely_{4};
    asio::thread_pool slow_{1};
};

}  // namespace countersign
