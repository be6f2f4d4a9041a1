#include "bridge/pipeline.hpp"

#include <spdlog/spdlog.h>
#include <boost/scope_exit.hpp>

#include "core/base/crash_record.hpp"
#include "core/conversation/intake.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/failure.hpp"

namespace countersign {
namespace {

// A commit writes each page that it touched once, so large batches are much cheaper by the message.
constexpr std::size_t max_ready = 6000;
constexpr std::size_t max_ready_bytes = 4 << 20;
constexpr std::size_t read_at_once = 50;
constexpr std::chrono::milliseconds least_turn(1);
constexpr std::chrono::milliseconds longest_turn(200);
// Far above WhatsApp's top tier, acknowledging comes first: a late 200 only brings the webhook again.
constexpr double flood_per_second = 4000;
constexpr int flood_pause_factor = 9;
// Messages share most of the pages that they change, so a steady stream is cheaper taken a few at a time.
constexpr std::chrono::milliseconds gathering(10);

hmac_sha256 load_duplicate_hash(desk& office) {
    bytes key;
    office.read_now([&](txn& tx) { key = store::duplicate_key(tx.db); });
    return hmac_sha256(as_text(key));
}

inbound_batch set_aside(const store::webhook& webhook, std::string why) {
    return {{from_platform(webhook.channel, message_kind::unreadable, std::move(why), webhook.body,
                           webhook.received_at)}};
}

inbound_batch set_aside_after(std::string_view fault, const store::webhook& webhook) {
    spdlog::error("channel {}: set a webhook aside for staff after {}", webhook.channel, fault);
    return set_aside(webhook, "Processing this webhook failed.");
}

// The exception's text could quote the customer.
inbound_batch set_aside_after(const std::exception& error, const store::webhook& webhook) {
    return set_aside_after(typeid(error).name(), webhook);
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
            if (!take_batch(flooded)) {
                std::unique_lock lock(mutex_);
                woken_.wait(lock, stop, [&] { return arrivals_ != arrived; });
            } else if (flooded) {
                std::this_thread::sleep_for(std::min<clock::duration>(
                    (clock::now() - started) * flood_pause_factor, std::chrono::milliseconds(200)));
            } else if (ready_.empty()) {
                std::this_thread::sleep_until(started + gathering);
            }
        } catch (const std::exception& error) {
            spdlog::error("cannot process stored webhooks, and will try again: {}", error.what());
            forget_ready();
            std::this_thread::sleep_for(std::chrono::seconds(1));
        }
    }
}

void pipeline::forget_ready() {
    ready_.clear();
    last_read_ = 0;
    bytes_ready_ = 0;
}

bool pipeline::take_batch(bool flooded) {
    if (ready_.empty() && !read_ahead(ready_)) {
        return false;
    }
    std::vector<prepared> ahead;
    std::size_t stored = 0;
    auto commit = office_.begin_write([&](txn& tx) { stored = take(tx, ready_); });
    {
        // The writer must be done with `ready_` before anything leaves this scope.
        BOOST_SCOPE_EXIT_ALL(&) { commit.wait(); };
        while (!flooded && commit.wait_for(std::chrono::seconds()) != std::future_status::ready &&
               read_ahead(ahead)) {
        }
    }
    try {
        commit.get();
    } catch (const std::exception&) {
        if (store::is_storage_failure(std::current_exception())) {
            throw;
        }
        take_one_by_one(ready_.size());
        return true;
    }
    const auto now = current_time();
    for (const auto& done : std::span(ready_).first(stored)) {
        bytes_ready_ -= done.size;
        office_.metrics().note_routed(now - done.received_at);
    }
    ready_.erase(ready_.begin(), ready_.begin() + static_cast<std::ptrdiff_t>(stored));
    std::move(ahead.begin(), ahead.end(), std::back_inserter(ready_));
    return true;
}

bool pipeline::read_ahead(std::vector<prepared>& ahead) {
    if (ready_.size() + ahead.size() >= max_ready || bytes_ready_ >= max_ready_bytes) {
        return false;
    }
    std::vector<store::webhook> webhooks;
    office_.read_now([&](txn& tx) {
        webhooks = store::webhooks_after(tx.db, last_read_, read_at_once, max_ready_bytes / 16);
    });
    for (const auto& webhook : webhooks) {
        ahead.push_back(prepare(webhook));
        last_read_ = webhook.id;
        bytes_ready_ += webhook.body.size();
    }
    return !webhooks.empty();
}

// One of them made the batch fail.
void pipeline::take_one_by_one(std::size_t count) {
    forget_ready();
    for (; count > 0; --count) {
        std::vector<store::webhook> oldest;
        office_.read_now([&](txn& tx) { oldest = store::webhooks_after(tx.db, 0, 1, 0); });
        const auto commit = [&](const prepared& one) {
            office_.write_now([&](txn& tx) { take(tx, {&one, 1}); });
        };
        try {
            commit(prepare(oldest.at(0)));
        } catch (const std::exception& error) {
            if (store::is_storage_failure(std::current_exception())) {
                throw;
            }
            return commit(prepare(oldest.at(0), set_aside_after(error, oldest.at(0))));
        }
    }
}

pipeline::prepared pipeline::prepare(const store::webhook& webhook) const try {
    if (keeps_crashing(stored_work::webhook, webhook.id)) {
        return prepare(webhook, set_aside_after("two crashes", webhook));
    }
    const crash_blame in_hand(stored_work::webhook, webhook.id);
    const auto found = channels_.find(webhook.channel);
    return prepare(webhook, found == channels_.end()
                                ? set_aside(webhook, "This webhook's channel is no longer in the settings.")
                                : found->second->split(webhook.body, webhook.received_at));
} catch (const std::exception& error) {
    return prepare(webhook, set_aside_after(error, webhook));
}

pipeline::prepared pipeline::prepare(const store::webhook& webhook, inbound_batch batch) const {
    const auto business = office_.current_shop();
    prepared made{webhook.id, webhook.received_at,       webhook.body.size(),
                  {},         std::move(batch.statuses), std::move(batch.templates)};
    made.readings.reserve(batch.messages.size());
    for (auto& content : batch.messages) {
        made.readings.push_back(read_message(std::move(content), *business, duplicate_hash_, current_time()));
    }
    return made;
}

std::size_t pipeline::take(txn& tx, std::span<const prepared> batch) const {
    const auto started = std::chrono::steady_clock::now();
    std::int64_t received = 0;
    bool has_repeat = false;
    std::size_t stored = 0;
    do {
        const auto& webhook = batch[stored++];
        const crash_blame in_hand(stored_work::webhook, webhook.id);
        for (const auto& read : webhook.readings) {
            if (!take_in(tx, read)) {
                has_repeat = true;
            } else if (read.content.kind != message_kind::event && read.content.kind < message_kind::echo) {
                ++received;
            }
        }
        for (const auto& status : webhook.statuses) {
            // One can be about an erased customer.
            has_repeat = true;
            apply_status(tx, status);
        }
        for (const auto& changed : webhook.templates) {
            store::set_template_status(tx.db, changed);
        }
    } while (stored < batch.size() && std::chrono::steady_clock::now() - started <
                                          (office_.is_writer_wanted() ? least_turn : longest_turn));
    if (has_repeat) {
        note_repeated_delivery(tx);
    }
    store::count_received(tx.db, received);
    store::drop_webhooks_through(tx.db, batch[stored - 1].id);
    return stored;
}

}  // namespace countersign
