#pragma once

#include <atomic>
#include <list>

#include "bridge/async.hpp"
#include "core/conversation/shop.hpp"

// What open consoles learn of each other and of the database. All but `publish` is for the API's thread.
namespace countersign::api {

class change_feed {
public:
    explicit change_feed(asio::any_io_executor executor) : executor_(std::move(executor)) {}

    struct listener {
        asio::steady_timer waiting;
        changes unread{.everything = true};

        // Gives what has changed, which after `at_most` may be nothing.
        task<changes> next(std::chrono::milliseconds at_most);
    };

    // It listens for as long as it is held. Null if there are too many.
    std::shared_ptr<listener> listen();

    // From any thread.
    void publish(changes happened);

private:
    asio::any_io_executor executor_;
    std::list<std::weak_ptr<listener>> listeners_;
    std::atomic<bool> has_listeners_ = false;
};

// Who has which conversation open.
class presence_board {
public:
    // True if that is news.
    bool note(row_id conversation_id, const std::string& name, bool present, instant now);
    std::vector<std::string> others(row_id conversation_id, const std::string& name, instant now) const;

private:
    std::map<std::pair<row_id, std::string>, instant> lasts_until_;
};

}  // namespace countersign::api
