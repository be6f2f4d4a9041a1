#include "bridge/sender.hpp"

#include <spdlog/spdlog.h>

namespace countersign {
namespace {

constexpr std::size_t max_in_flight = 16;
constexpr std::chrono::milliseconds storage_retry(1000);

}  // namespace

sender::sender(const asio::any_io_executor& executor, std::string name, channel& account, desk& office,
               http::client& client)
    : name_(std::move(name)), account_(account), office_(office), client_(client), bell_(executor) {
    spawn(executor, run(), "sender");
}

void sender::stop() {
    stopping_ = true;
    bell_.ring();
}

task<> sender::run() {
    while (!stopping_) {
        std::chrono::milliseconds wait = std::chrono::minutes(1);
        try {
            const auto room = max_in_flight - in_flight_;
            auto claimed = co_await office_.write([&](txn& tx) { return claim_sends(tx, name_, room); });
            for (auto& approved : claimed.messages) {
                ++in_flight_;
                spawn(co_await asio::this_coro::executor, deliver(std::move(approved)), "sender");
            }
            if (claimed.next_due) {
                wait = std::min(wait, *claimed.next_due - current_time());
            }
        } catch (const std::exception& error) {
            spdlog::error("channel {}: cannot read the outbox, and will try again: {}", name_, error.what());
            wait = storage_retry;
        }
        co_await bell_.wait(wait);
    }
}

task<> sender::deliver(approved_message approved) {
    send_outcome outcome{send_verdict::unknown, "Sending failed inside Countersign."};
    try {
        outcome = co_await account_.send(approved, client_);
    } catch (const std::exception& error) {
        spdlog::error("channel {}: {}", name_, error.what());
    }
    if (outcome.verdict != send_verdict::accepted) {
        spdlog::warn("channel {}: approval {}: {}: {}", name_, approved.approval_id(),
                     name_of(outcome.verdict), outcome.cause);
    }
    for (;;) {
        try {
            co_await office_.write([&](txn& tx) { record_outcome(tx, approved.approval_id(), outcome); });
            break;
        } catch (const std::exception& error) {
            spdlog::error("channel {}: cannot record a send's outcome, and will try again: {}", name_,
                          error.what());
        }
        co_await sleep_for(storage_retry);
    }
    --in_flight_;
    bell_.ring();
}

}  // namespace countersign
