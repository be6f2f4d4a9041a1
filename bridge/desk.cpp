#include "bridge/desk.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "core/store/connection.hpp"

namespace countersign {
namespace {

// Suspends until the function given to `start` is called, from any thread.
template <class Start>
task<> suspend_until_done(Start start) {
    return asio::async_initiate<const asio::use_awaitable_t<>, void(std::exception_ptr)>(
        [start = std::move(start)](auto handler) mutable {
            auto guard = asio::make_work_guard(handler);
            auto waiting = std::make_shared<std::pair<decltype(handler), decltype(guard)>>(std::move(handler),
                                                                                           std::move(guard));
            start([waiting](std::exception_ptr error) {
                asio::post(waiting->second.get_executor(), [resume = std::move(waiting->first),
                                                            error]() mutable { resume(std::move(error)); });
                waiting->second.reset();
            });
        },
        asio::use_awaitable);
}

}  // namespace

desk::desk(std::filesystem::path database, shop business)
    : database_(std::move(database)),
      shop_(std::make_shared<const shop>(std::move(business))),
      writer_(database_) {}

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

task<> desk::commit(std::function<bool(txn&)> work) {
    return suspend_until_done([this, work = std::move(work)](auto done) mutable {
        writer_.submit({[this, work = std::move(work)](store::connection& db) {
                            const auto business = current_shop();
                            txn tx{db, *business, current_time()};
                            return work(tx);
                        },
                        std::move(done)});
    });
}

task<> desk::run_on(asio::thread_pool& pool, std::function<void()> work) {
    return suspend_until_done([&pool, work = std::move(work)](auto done) mutable {
        asio::post(pool, [work = std::move(work), done] {
            std::exception_ptr error;
            try {
                work();
            } catch (...) {
                error = std::current_exception();
            }
            done(std::move(error));
        });
    });
}

task<> desk::compute(std::function<void()> work) { return run_on(slow_, std::move(work)); }

void desk::write_now(const std::function<void(txn&)>& work) {
    writer_.run([&](store::connection& db) {
        const auto business = current_shop();
        txn tx{db, *business, current_time()};
        work(tx);
    });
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

void desk::stop() {
    slow_.stop();
    slow_.join();
    readers_.join();
    writer_.stop();
}

}  // namespace countersign
