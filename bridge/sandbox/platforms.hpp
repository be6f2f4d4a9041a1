#pragma once

#include <deque>

#include "bridge/http/pages.hpp"
#include "bridge/http/server.hpp"
#include "bridge/sandbox/stand_in.hpp"

namespace countersign::sandbox {

// Both platforms' APIs on one loopback port, with controls under /sandbox. See docs/sandbox.md.
class platforms {
public:
    // `console` holds the page on which a person plays a customer.
    platforms(const asio::any_io_executor& executor, const listen_address& address,
              std::span<const embedded_file> console);

    const std::string& url() const { return listener_.url(); }

    // Stands in for these channels, and posts their webhooks to that listener.
    void connect(const std::vector<section>& channels, std::string webhook_url);

    // Gives the server's answer to the webhook.
    task<http::reply> customer_writes(std::string channel, std::string customer, std::string name,
                                      std::string text, instant at);

    std::function<void(const arrival&)> on_arrival;

private:
    task<http::response> handle(http::request& asked);
    task<http::response> control(const http::request& asked);
    task<http::response> play(const std::string& channel, const std::string& call,
                              const http::request& asked);
    json take_fault(const std::string& channel, const std::string& call);
    task<http::reply> post_webhook(http::call webhook);
    task<> send_receipt(http::call receipt);

    std::map<std::string, std::unique_ptr<stand_in>> stand_ins_;
    std::string webhook_url_;
    std::deque<json> faults_;
    std::deque<json> calls_;
    std::deque<json> chat_;
    std::vector<json> channels_;
    http::pages phone_;
    http::client client_{{}};
    http::server listener_;
};

}  // namespace countersign::sandbox
