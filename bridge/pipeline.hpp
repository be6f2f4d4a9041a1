#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "core/conversation/intake.hpp"
#include "core/store/webhooks.hpp"

namespace countersign {

// Turns acknowledged webhooks into routed messages, on a thread of its own. A webhook leaves the backlog
// in the transaction that stores its messages, so a restart at any instant resumes cleanly.
class pipeline {
public:
    pipeline(desk& office, const channel_map& channels);

    // Says that one more webhook waits. From any thread.
    void wake();
    void stop();

private:
    // All that can be worked out about a webhook off the writer's thread.
    struct prepared {
        row_id id = 0;
        instant received_at;
        std::size_t size = 0;
        std::vector<reading> readings;
        std::vector<delivery_status> statuses;
        std::vector<template_status> templates;
    };

    void run(const std::stop_token& stop);
    // False if nothing waits.
    bool take_batch(bool flooded);
    // Adds a few to `ahead`. False if no more wait, or enough are ready.
    bool read_ahead(std::vector<prepared>& ahead);
    prepared prepare(const store::webhook& webhook, inbound_batch batch) const;
    prepared prepare(const store::webhook& webhook) const;
    // Stops early for other writers, and gives how many it stored.
    std::size_t take(txn& tx, std::span<const prepared> batch) const;
    void take_one_by_one(std::size_t count);
    void forget_ready();

    desk& office_;
    const channel_map& channels_;
    hmac_sha256 duplicate_hash_;
    std::vector<prepared> ready_;
    row_id last_read_ = 0;
    std::size_t bytes_ready_ = 0;
    std::atomic<std::uint64_t> arrivals_ = 0;
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::jthread thread_;
};

}  // namespace countersign
