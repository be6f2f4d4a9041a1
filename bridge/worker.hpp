#pragma once

#include <atomic>

#include "bridge/async.hpp"

namespace countersign {

// A task that does what is queued in the database, then sleeps until there is more.
class worker {
public:
    explicit worker(const asio::any_io_executor& executor) : executor_(executor), bell_(executor) {}
    virtual ~worker() = default;

    const asio::any_io_executor& executor() const { return executor_; }

    void start() { spawn(executor_, run(), "worker"); }

    // Both may be called from any thread. After `stop`, work under way finishes and no more begins.
    void wake() { bell_.ring(); }
    void stop();

protected:
    static constexpr std::chrono::milliseconds until_woken = std::chrono::minutes(1);
    static constexpr std::chrono::milliseconds storage_retry = std::chrono::seconds(1);

    // Gives the longest time to sleep afterwards. An exception is logged, and the step tried again.
    virtual task<std::chrono::milliseconds> step() = 0;

    bool stopping() const { return stopping_; }

private:
    task<> run();

    asio::any_io_executor executor_;
    doorbell bell_;
    std::atomic<bool> stopping_ = false;
};

}  // namespace countersign
