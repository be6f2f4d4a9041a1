#pragma once

#include <utility>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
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

}  // namespace countersign
