#pragma once

#include "bridge/desk.hpp"
#include "bridge/notifiers/notifier.hpp"
#include "bridge/worker.hpp"

namespace countersign {

struct target_health {
    std::string failure;  // empty while it works
    std::optional<instant> failing_since;
    std::optional<instant> last_delivered_at;
};

// Delivers one target's queued alerts. Each target has its own, so a dead one delays no other.
class alerter : public worker {
public:
    alerter(const asio::any_io_executor& executor, std::string name, std::unique_ptr<notifier> target,
            std::string public_url, desk& office, http::client& client)
        : worker(executor),
          name_(std::move(name)),
          target_(std::move(target)),
          public_url_(std::move(public_url)),
          office_(office),
          client_(client) {}

    const std::string& name() const { return name_; }
    const target_health& health() const { return health_; }

private:
    task<std::chrono::milliseconds> step() override;
    void note_failure(const notice_outcome& outcome, std::size_t batch_size);

    std::string name_;
    std::unique_ptr<notifier> target_;
    std::string public_url_;
    desk& office_;
    http::client& client_;
    target_health health_;
    instant next_attempt_at_;
    int failures_ = 0;
    std::size_t retried_batch_ = 0;  // a retry carries the same alerts, under the same id
    bool without_customer_words_ = false;
};

}  // namespace countersign
