#include "bridge/sender.hpp"

#include <spdlog/spdlog.h>

namespace countersign {

task<std::chrono::milliseconds> sender::step() {
    constexpr std::size_t max_in_flight = 16;
    const auto room = max_in_flight - in_flight_;
    auto claimed = co_await office_.write([&](txn& tx) { return claim_sends(tx, name_, room, pace_); });
    for (auto& approved : claimed.messages) {
        ++in_flight_;
        spawn(executor(), deliver(std::move(approved)), "sender");
    }
    co_return claimed.next_due ? *claimed.next_due - current_time() : until_woken;
}

task<send_outcome> sender::attempt(const approved_message& approved) {
    std::string content;
    if (const auto extras = parse_json(approved.extras()); extras.contains("file")) {
        const auto path = office_.media_path(extras["file"]["id"]);
        bool intact = false;
        co_await office_.compute([&] {
            content = read_file_if_present(path).content;
            intact = extras["file"]["sha256"] == to_hex(sha256({content}));
        });
        if (!intact) {
            co_return send_outcome{
                send_verdict::failed,
                "The attached file is no longer the one that was approved. Attach it again."};
        }
    }
    co_return co_await account_.send(approved, content, client_);
}

task<> sender::deliver(approved_message approved) {
    send_outcome outcome{send_verdict::unknown, "Sending failed inside Countersign."};
    try {
        outcome = co_await attempt(approved);
    } catch (const std::exception& error) {
        spdlog::error("channel {}: {}", name_, error.what());
    }
    office_.metrics().note_send(name_, outcome.verdict);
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
