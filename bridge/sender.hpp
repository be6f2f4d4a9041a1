#pragma once

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "bridge/worker.hpp"

namespace countersign {

// Sends one channel's approved messages. Each channel has its own, so a slow platform delays no other.
class sender : public worker {
public:
    sender(const asio::any_io_executor& executor, std::string name, channel& account, desk& office,
           http::client& client)
        : worker(executor),
          name_(std::move(name)),
          account_(account),
          office_(office),
          client_(client),
          pace_(*office.current_shop()->rules_of(name_)) {}

private:
    task<std::chrono::milliseconds> step() override;
    task<> deliver(approved_message approved);
    task<send_outcome> attempt(const approved_message& approved);

    std::string name_;
    channel& account_;
    desk& office_;
    http::client& client_;
    pacer pace_;  // used on the writer's thread only
    std::size_t in_flight_ = 0;
};

}  // namespace countersign
