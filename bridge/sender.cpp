#include "bridge/sender.hpp"

#include <spdlog/spdlog.h>

namespace countersign {

task<std::chrono::milliseconds> sender::step() {
    constexpr std::size_t max_in_flight = 16;
    const auto room = max_in_flight - in_flight_;
    auto claimed = co_await office_.write([&](txn& tx) { return claim_sends(tx, name_, room); });
    for (auto& approved : claimed.messages) {
        ++in_flight_;
        spawn(executor(), deliver(std::move(approved)), "sender");
    }
    co_return claimed.next_due ? *claimed.next_due - current_time() : until_woken;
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
    wake();
}

}  // namespace countersign
