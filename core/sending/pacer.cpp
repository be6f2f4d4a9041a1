#include "core/sending/pacer.hpp"

namespace countersign {

instant pacer::channel_free_at() const {
    // A little over a second, since calls do not arrive as evenly as they leave.
    constexpr std::chrono::milliseconds span(1100);
    return std::ssize(latest_sends_) < rules_.sends_per_second ? instant() : latest_sends_.front() + span;
}

instant pacer::recipient_free_at(row_id conversation_id) const {
    const auto found = quota_repaid_at_.find(conversation_id);
    return found == quota_repaid_at_.end()
               ? instant()
               : found->second - rules_.recipient_interval * (rules_.recipient_burst - 1);
}

void pacer::note_send(row_id conversation_id, instant now) {
    latest_sends_.push_back(now);
    if (std::ssize(latest_sends_) > rules_.sends_per_second) {
        latest_sends_.pop_front();
    }
    std::erase_if(quota_repaid_at_, [&](const auto& known) { return known.second <= now; });
    quota_repaid_at_.try_emplace(conversation_id, now).first->second += rules_.recipient_interval;
}

}  // namespace countersign
