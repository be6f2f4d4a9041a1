#pragma once

#include <deque>

#include "core/conversation/shop.hpp"

namespace countersign {

// Keeps one channel within its platform's throughput and per-recipient limits.
class pacer {
public:
    explicit pacer(channel_rules rules) : rules_(std::move(rules)) {}

    instant channel_free_at() const;
    instant recipient_free_at(row_id conversation_id) const;
    void note_send(row_id conversation_id, instant now);

private:
    channel_rules rules_;
    std::deque<instant> latest_sends_;
    std::map<row_id, instant> quota_repaid_at_;  // a burst borrows from later quota
};

}  // namespace countersign
