#include "bridge/desk.hpp"

#include <unistd.h>
#include <future>

#include "core/store/connection.hpp"
#include "core/store/customers.hpp"
#include "core/store/media.hpp"
#include "core/store/search_purge.hpp"
#include "core/store/worklist.hpp"

namespace countersign {

desk::desk(std::filesystem::path database, shop business, std::function<void()> on_work,
           std::function<void(changes)> on_change)
    : database_(std::move(database)),
      on_work_(std::move(on_work)),
      on_change_(std::move(on_change)),
      shop_(std::make_shared<const shop>(std::move(business))),
      writer_(database_) {}

// On Linux, each thread has a priority of its own.
void desk::lower_thread_priority() { [[maybe_unused]] thread_local const int lowered = nice(10); }

std::shared_ptr<const shop> desk::current_shop() const {
    const std::lock_guard lock(mutex_);
    return shop_;
}

void desk::change_shop(const std::function<void(shop&)>& change) {
    const std::lock_guard lock(mutex_);
    auto next = std::make_shared<shop>(*shop_);
    change(*next);
    shop_ = std::move(next);
}

store::write_job desk::job_for(std::function<bool(txn&)> work, std::function<void(std::exception_ptr)> done) {
    return {[this, work = std::move(work)](store::connection& db) {
                const auto business = current_shop();
                txn tx{db, *business, current_time()};
                const bool keep = work(tx);
                work_queued_ = work_queued_ || tx.queued_work;
                if (keep && !tx.changed.empty()) {
                    changes distinct;
                    distinct.add(tx.changed);
                    for (const auto id : distinct.conversations) {
                        store::refresh_standing(db, id, tx.now);
                    }
                    unpublished_.add(distinct);
                }
                return keep;
            },
            [this, done = std::move(done)](std::exception_ptr error) {
                if (std::exchange(work_queued_, false)) {
                    on_work_();
                }
                if (!unpublished_.empty()) {
                    on_change_(std::exchange(unpublished_, {}));
                }
                done(std::move(error));
            }};
}

task<> desk::commit(std::function<bool(txn&)> work) {
    return suspend_until_done([this, work = std::move(work)](auto done) mutable {
        writer_.submit(job_for(std::move(work), std::move(done)));
    });
}

task<> desk::compute(std::function<void()> work) { return run_on(slow_, std::move(work)); }

std::future<void> desk::begin_write(std::function<void(txn&)> work) {
    const auto outcome = std::make_shared<std::promise<void>>();
    auto committed = outcome->get_future();
    writer_.submit(job_for(
        [work = std::move(work)](txn& tx) {
            work(tx);
            return true;
        },
        [outcome](const std::exception_ptr& error) {
            error ? outcome->set_exception(error) : outcome->set_value();
        }));
    return committed;
}

void desk::read_now(const std::function<void(txn&)>& work) {
    std::shared_ptr<store::connection> reader;
    if (const std::lock_guard lock(mutex_); !idle_readers_.empty()) {
        reader = std::move(idle_readers_.back());
        idle_readers_.pop_back();
    }
    if (!reader) {
        reader = std::make_shared<store::connection>(database_, store::access::read);
    }
    reader->transact([&](store::connection& db) {
        const auto business = current_shop();
        txn tx{db, *business, current_time()};
        work(tx);
        return true;
    });
    const std::lock_guard lock(mutex_);
    idle_readers_.push_back(std::move(reader));
}

bool desk::is_damaged() const { return store::is_damaged(database_); }

void desk::stop() {
    slow_.stop();
    slow_.join();
    leisurely_.join();
    readers_.join();
    writer_.stop();
}

bool desk::empty_log() const { return store::connection(database_, store::access::write).truncate_log(); }

bool desk::finish_erasure() const {
    store::connection own(database_, store::access::write);
    for (const auto id : store::erased_media(own)) {
        std::filesystem::remove(media_path(id));
    }
    store::purge_search_index(own);
    return own.truncate_log();
}

}  // namespace countersign
