#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "core/store/inbox.hpp"

namespace countersign {

// Turns acknowledged webhooks into routed messages, on a thread of its own. A webhook leaves the inbox
// in the transaction that stores its messages, so a restart at any instant resumes cleanly.
class pipeline {
public:
    pipeline(desk& office, const channel_map& channels);

    // Says that one more webhook waits. From any thread.
    void wake();
    void stop();

private:
    void run(const std::stop_token& stop);
    std::size_t take_batch(std::size_t limit);
    void take(std::span<const store::webhook> webhooks,
              const std::function<inbound_batch(const store::webhook&)>& split);
    void take_alone(const store::webhook& webhook);
    inbound_batch split(const store::webhook& webhook) const;

    desk& office_;
    const channel_map& channels_;

    hmac_sha256 duplicate_hash_;
    std::atomic<std::uint64_t> arrivals_ = 0;
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::jthread thread_;
};

}  // namespace countersign
