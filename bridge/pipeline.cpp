#include "bridge/pipeline.hpp"

#include <spdlog/spdlog.h>

#include "core/conversation/intake.hpp"
#include "core/privacy/erasure.hpp"

namespace countersign {
namespace {

constexpr std::size_t usual_batch = 400;
constexpr std::size_t flood_batch = 100;
constexpr std::size_t max_batch_bytes = 4 << 20;

// Far above WhatsApp's top tier, acknowledging comes first: a late 200 only brings the webhook again.
constexpr double flood_per_second = 4000;
constexpr int flood_pause_factor = 9;

hmac_sha256 load_duplicate_hash(desk& office) {
    bytes key;
    office.read_now([&](txn& tx) { key = store::duplicate_key(tx.db); });
    return hmac_sha256(as_text(key));
}

inbound_batch set_aside(const store::webhook& webhook, std::string why) {
    return {{from_platform(webhook.channel, message_kind::unreadable, std::move(why), webhook.body,
                           webhook.received_at)}};
}

}  // namespace

pipeline::pipeline(desk& office, const channel_map& channels)
    : office_(office),
      channels_(channels),

      duplicate_hash_(load_duplicate_hash(office)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void pipeline::wake() {
    {
        const std::lock_guard lock(mutex_);
        ++arrivals_;
    }
    woken_.notify_one();
}

void pipeline::stop() { thread_ = {}; }

void pipeline::run(const std::stop_token& stop) {
    using clock = std::chrono::steady_clock;
    auto window_start = clock::now();
    std::uint64_t window_arrivals = 0;
    bool flooded = false;
    while (!stop.stop_requested()) {
        const auto started = clock::now();
        const auto arrived = arrivals_.load();
        if (const std::chrono::duration<double> window = started - window_start; window.count() > 0.05) {
            flooded = static_cast<double>(arrived - window_arrivals) > flood_per_second * window.count();
            window_start = started;
            window_arrivals = arrived;
        }
        try {
            if (take_batch(flooded ? flood_batch : usual_batch) == 0) {
                std::unique_lock lock(mutex_);
                woken_.wait(lock, stop, [&] { return arrivals_ != arrived; });
            } else if (flooded) {
                std::this_thread::sleep_for(std::min<clock::duration>(
                    (clock::now() - started) * flood_pause_factor, std::chrono::milliseconds(200)));
            }
        } catch (const std::exception& error) {
            spdlog::error("cannot process stored webhooks, and will try again: {}", error.what());
            std::this_thread::sleep_for(std::chrono::seconds(1));
        }
    }
}

std::size_t pipeline::take_batch(std::size_t limit) {
    std::vector<store::webhook> webhooks;
    office_.read_now([&](txn& tx) { webhooks = store::oldest_webhooks(tx.db, limit, max_batch_bytes); });
    if (webhooks.empty()) {
        return 0;
    }
    try {
        take(webhooks, std::bind_front(&pipeline::split, this));
    } catch (const std::exception&) {
        if (store::is_storage_failure(std::current_exception())) {
            throw;
        }
        for (const auto& webhook : webhooks) {
            take_alone(webhook);
        }
    }

    return webhooks.size();
}

void pipeline::take_alone(const store::webhook& webhook) {
    try {
        take({&webhook, 1}, std::bind_front(&pipeline::split, this));
    } catch (const std::exception& error) {
        if (store::is_storage_failure(std::current_exception())) {
            throw;
        }
        // The exception's text could quote the customer.
        spdlog::error("channel {}: set a webhook aside for staff after {}", webhook.channel,
                      typeid(error).name());
        take({&webhook, 1},
             [](const auto& failed) { return set_aside(failed, "Processing this webhook failed."); });
    }
}

inbound_batch pipeline::split(const store::webhook& webhook) const {
    const auto found = channels_.find(webhook.channel);
    return found == channels_.end()
               ? set_aside(webhook, "This webhook's channel is no longer in the settings.")
               : found->second->split(webhook.body, webhook.received_at);
}

void pipeline::take(std::span<const store::webhook> webhooks,
                    const std::function<inbound_batch(const store::webhook&)>& split) {
    const auto business = office_.current_shop();
    std::vector<reading> readings;
    std::vector<delivery_status> statuses;
    std::vector<template_status> templates;
    for (const auto& webhook : webhooks) {
        auto batch = split(webhook);
        for (auto& content : batch.messages) {
            readings.push_back(read_message(std::move(content), *business, duplicate_hash_, current_time()));
        }
        statuses.insert(statuses.end(), batch.statuses.begin(), batch.statuses.end());
        templates.insert(templates.end(), batch.templates.begin(), batch.templates.end());
    }
    office_.write_now([&](txn& tx) {
        std::int64_t received = 0;
        for (const auto& read : readings) {
            if (!take_in(tx, read)) {
                note_repeated_delivery(tx);
            } else if (read.content.kind != message_kind::event && read.content.kind < message_kind::echo) {
                ++received;
            }
        }
        if (!statuses.empty()) {
            // One can be about an erased customer.
            note_repeated_delivery(tx);
        }
        for (const auto& status : statuses) {
            apply_status(tx, status);
        }
        for (const auto& changed : templates) {
            store::set_template_status(tx.db, changed);
        }
        store::count_received(tx.db, received);
        store::drop_webhooks_through(tx.db, webhooks.back().id);
    });
}

}  // namespace countersign
