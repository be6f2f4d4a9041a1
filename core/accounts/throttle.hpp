#pragma once

#include <map>
#include <string>

#include "core/base/time.hpp"

namespace countersign {

// Counts attempts per key in fixed windows. For one thread.
class throttle {
public:
    throttle(int attempts, std::chrono::seconds window) : attempts_(attempts), window_(window) {}

    // Counts one attempt, or refuses it.
    bool admit(const std::string& key, instant now);
    void forget(const std::string& key) { counts_.erase(key); }

private:
    int attempts_;
    std::chrono::seconds window_;
    instant window_ends_at_;
    std::map<std::string, int> counts_;
};

}  // namespace countersign
