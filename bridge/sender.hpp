#pragma once

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"

namespace countersign {

// Sends one channel's approved messages. Each channel has its own, so a slow platform delays no other.
class sender {
public:
    sender(const asio::any_io_executor& executor, std::string name, channel& account, desk& office,
           http::client& client);

    // Both may be called from any thread. After `stop`, sends in flight finish and no more begin.
    void wake() { bell_.ring(); }
    void stop();

private:
    task<> run();
    task<> deliver(approved_message approved);

    std::string name_;
    channel& account_;
    desk& office_;
    http::client& client_;
    doorbell bell_;
    std::size_t in_flight_ = 0;
    std::atomic<bool> stopping_ = false;
};

}  // namespace countersign
