#include "bridge/notifiers/alerter.hpp"

#include <spdlog/spdlog.h>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_merged = 1000;
constexpr std::chrono::seconds longest_backoff(300);
constexpr std::chrono::seconds longest_retry_after(3600);

}  // namespace

std::string merge_alerts(std::span<const alert_text> alerts, std::size_t max_bytes) {
    constexpr std::size_t room_for_count = 80;
    std::string text;
    for (std::size_t index = 0; index < alerts.size(); ++index) {
        const auto& [queued, link, words] = alerts[index];
        auto next = fmt::format("{}\n{}{}", first_characters(queued.text, max_bytes / 5), link,
                                words.empty() ? "" : "\nCustomer: " + words);
        if (index > 0 && text.size() + next.size() + room_for_count > max_bytes) {
            return fmt::format("{}\n\n…and {} more. Open the inbox to see them all.", text,
                               alerts.size() - index);
        }
        text.append(index > 0 ? "\n\n" : "").append(next);
    }
    return text;
}

task<std::chrono::milliseconds> alerter::step() {
    if (const auto now = current_time(); now < next_attempt_at_) {
        co_return next_attempt_at_ - now;
    }
    const auto limits = target_->limits();
    const auto wanted =
        retried_batch_ > 0 ? retried_batch_ : (limits.least_interval.count() == 0 ? 1 : max_merged);
    auto alerts = co_await office_.read(
        [&](txn& tx) { return read_alerts(tx, name_, static_cast<std::int64_t>(wanted), public_url_); });
    if (alerts.empty()) {
        co_return until_woken;
    }
    for (auto& one : without_customer_words_ ? std::span(alerts) : std::span<alert_text>()) {
        one.customer_words.clear();
    }
    const auto last = alerts.back().queued.id;
    const auto id = fmt::format("msg_{}_{}_{}", alerts.front().queued.at.time_since_epoch().count(),
                                alerts.front().queued.id, last);
    const auto outcome =
        co_await target_->deliver({id, merge_alerts(alerts, limits.max_bytes), alerts}, client_);
    next_attempt_at_ = current_time() + limits.least_interval;
    if (outcome.verdict == notice_verdict::delivered) {
        co_await office_.write([&](txn& tx) { store::drop_alerts_through(tx.db, name_, last); });
        health_ = {.last_delivered_at = current_time()};
        failures_ = 0;
        retried_batch_ = 0;
        without_customer_words_ = false;
    } else {
        note_failure(outcome, alerts.size());
    }
    co_return next_attempt_at_ - current_time();
}

void alerter::note_failure(const notice_outcome& outcome, std::size_t batch_size) {
    const auto now = current_time();
    health_.failure =
        outcome.cause + (outcome.verdict == notice_verdict::gone ? "; not tried again until a restart" : "");
    health_.failing_since = health_.failing_since.value_or(now);
    spdlog::warn("notifier {}: {}", name_, health_.failure);
    retried_batch_ = batch_size;
    // Some targets refuse a message for what the customer wrote in it.
    without_customer_words_ = without_customer_words_ || outcome.verdict == notice_verdict::refused;
    const auto backoff = std::min(std::chrono::seconds(1 << std::min(failures_++, 10)), longest_backoff);
    next_attempt_at_ =
        outcome.verdict == notice_verdict::gone
            ? now + std::chrono::years(100)
            : std::max<instant>(next_attempt_at_,
                                now + std::max(backoff, std::min(outcome.retry_after, longest_retry_after)));
}

}  // namespace countersign
