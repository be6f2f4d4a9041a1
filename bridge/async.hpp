#pragma once

#include <utility>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <chrono>
#include <functional>
#include <string_view>

namespace countersign {

namespace asio = boost::asio;

template <class T = void>
using task = asio::awaitable<T>;

// Runs a task on its own. An exception that escapes it is logged under `name`, a literal.
void spawn(const asio::any_io_executor& executor, task<> work, const char* name);

task<> sleep_for(std::chrono::milliseconds time);

// Lets one task sleep until there is work. A ring while it is awake makes its next wait return at once.
class doorbell {
public:
    explicit doorbell(const asio::any_io_executor& executor) : timer_(executor) {}

    // From any thread.
    void ring();
    task<> wait(std::chrono::milliseconds at_most);

private:
    asio::steady_timer timer_;
    bool rung_ = false;
};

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

// Runs blocking work on the pool. Its exceptions come back to the caller.
task<> run_on(asio::thread_pool& pool, std::function<void()> work);

}  // namespace countersign
