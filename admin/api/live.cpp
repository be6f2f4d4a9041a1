#include "admin/api/live.hpp"

#include <boost/asio/as_tuple.hpp>

namespace countersign::api {

task<changes> change_feed::listener::next(std::chrono::milliseconds at_most) {
    if (unread.empty()) {
        waiting.expires_after(at_most);
        co_await waiting.async_wait(asio::as_tuple(asio::use_awaitable));
    }
    co_return std::exchange(unread, {});
}

std::shared_ptr<change_feed::listener> change_feed::listen() {
    constexpr std::size_t max_listeners = 500;
    listeners_.remove_if(std::mem_fn(&std::weak_ptr<listener>::expired));
    if (listeners_.size() >= max_listeners) {
        return nullptr;
    }
    auto added = std::make_shared<listener>(asio::steady_timer(executor_));
    listeners_.push_back(added);
    has_listeners_ = true;
    return added;
}

void change_feed::publish(changes happened) {
    constexpr std::size_t max_named = 200;
    if (!has_listeners_) {
        return;
    }
    asio::post(executor_, [this, happened = std::move(happened)] {
        listeners_.remove_if([&](const auto& known) {
            const auto one = known.lock();
            if (one) {
                one->unread.add(happened);
                if (one->unread.conversations.size() > max_named) {
                    one->unread = {.everything = true, .arrivals = one->unread.arrivals};
                }
                one->waiting.cancel();
            }
            return !one;
        });
        has_listeners_ = !listeners_.empty();
    });
}

bool presence_board::note(row_id conversation_id, const std::string& name, bool present, instant now) {
    constexpr std::chrono::seconds lasts(25);
    std::erase_if(lasts_until_, [&](const auto& known) { return known.second <= now; });
    return present ? lasts_until_.insert_or_assign({conversation_id, name}, now + lasts).second
                   : lasts_until_.erase({conversation_id, name}) > 0;
}

std::vector<std::string> presence_board::others(row_id conversation_id, const std::string& name,
                                                instant now) const {
    std::vector<std::string> names;
    for (auto one = lasts_until_.lower_bound({conversation_id, ""});
         one != lasts_until_.end() && one->first.first == conversation_id; ++one) {
        if (one->second > now && one->first.second != name) {
            names.push_back(one->first.second);
        }
    }
    return names;
}

}  // namespace countersign::api
