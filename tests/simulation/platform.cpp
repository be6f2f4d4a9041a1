#include "tests/simulation/world.hpp"

namespace countersign::simulation {

void world::sender_claims() {
    auto& [channel, pace] = any_of(pacers_);
    const auto name = channel;
    claimed_sends claimed;
    if (transact([&](txn& tx) { return claimed = claim_sends(tx, name, 4, pace), true; })) {
        for (const auto& sent : claimed.messages) {
            reach_platform(sent, name);
        }
    }
}

void world::reach_platform(const approved_message& sent, const std::string& channel) {
    const auto given = consents_.find(sent.approval_id());
    if (given == consents_.end() || given->second.recalled || given->second.text != sent.text() ||
        given->second.recipient != sent.phone() + sent.user_id()) {
        throw broken_promise(1, "a message left without a standing approval of that text for that customer");
    }
    if (delivered_.contains(sent.approval_id())) {
        throw broken_promise(4, "a message that had arrived was sent again");
    }
    using enum send_verdict;
    constexpr std::array verdicts{accepted, accepted, accepted, unknown,
                                  unknown,  not_sent, failed,   account_fault};
    const auto verdict = any_of(verdicts);
    const auto platform_id = "id " + sent.reference();
    in_flight_.push_back({sent.approval_id(), {verdict, "", verdict == accepted ? platform_id : ""}});
    if (verdict == accepted || (verdict == unknown && roll(2) == 0)) {
        delivered_.insert(sent.approval_id());
        for (const auto state : channel == "shop" ? std::vector{send_state::sent, send_state::delivered}
                                                  : std::vector<send_state>()) {
            statuses_.push_back({platform_id, roll(2) == 0 ? sent.reference() : "", state});
        }
    }
}

void world::outcome_returns() {
    if (in_flight_.empty()) {
        return;
    }
    std::swap(any_of(in_flight_), in_flight_.back());
    const auto returned = in_flight_.back();
    in_flight_.pop_back();
    transact([&](txn& tx) { return record_outcome(tx, returned.approval_id, returned.outcome), true; });
}

void world::status_arrives() {
    if (!statuses_.empty()) {
        transact([&](txn& tx) { return apply_status(tx, any_of(statuses_)), true; });
    }
}

}  // namespace countersign::simulation
