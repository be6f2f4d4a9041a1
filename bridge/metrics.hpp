#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "core/conversation/shop.hpp"
#include "core/sending/outbox.hpp"

namespace countersign {

// What Prometheus reads. Safe to use from several threads.
class metrics {
public:
    metrics();
    ~metrics();

    // For a listener to call with each answer's status and how long it took.
    std::function<void(int, std::chrono::duration<double>)> observer_of(const std::string& listener);
    void note_routed(std::chrono::duration<double> since_stored);
    void note_send(const std::string& channel, send_verdict verdict);

    // With the figures that the database holds.
    std::string to_text(txn& tx) const;

private:
    struct counted;
    std::unique_ptr<counted> counted_;
};

}  // namespace countersign
