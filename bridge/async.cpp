#include "bridge/async.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace countersign {

void spawn(const asio::any_io_executor& executor, task<> work, const char* name) {
    asio::co_spawn(executor, std::move(work), [name](const std::exception_ptr& escaped) {
        try {
            if (escaped) {
                std::rethrow_exception(escaped);
            }
        } catch (const std::exception& error) {
            spdlog::error("{}: {}", name, error.what());
        }
    });
}

task<> sleep_for(std::chrono::milliseconds time) {
    asio::steady_timer timer(co_await asio::this_coro::executor, time);
    co_await timer.async_wait(asio::use_awaitable);
}

void doorbell::ring() {
    asio::post(timer_.get_executor(), [this] {
        rung_ = true;
        timer_.cancel();
    });
}

task<> doorbell::wait(std::chrono::milliseconds at_most) {
    if (!rung_) {
        timer_.expires_after(at_most);
        co_await timer_.async_wait(asio::as_tuple(asio::use_awaitable));
    }
    rung_ = false;
}

task<> run_on(asio::thread_pool& pool, std::function<void()> work) {
    return suspend_until_done([&pool, work = std::move(work)](auto done) mutable {
        asio::post(pool, [work = std::move(work), done = std::move(done)] {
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

}  // namespace countersign
