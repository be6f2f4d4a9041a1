#pragma once

#include <filesystem>
#include <set>

#include "core/accounts/records.hpp"

namespace countersign {

// Remembers, across restarts, which webhook a thread was working on when it crashed the process. One that did
// so at every start would otherwise keep the server down. A process has one of these.
class crash_record {
public:
    explicit crash_record(const std::filesystem::path& file);

    // Once may be another thread's doing.
    bool keeps_crashing(row_id webhook_id) const { return blamed_.count(webhook_id) >= 2; }

    // While one lives, a crash of its thread is put down to that webhook.
    class blame {
    public:
        explicit blame(row_id webhook_id);
        blame(const blame&) = delete;
        blame& operator=(const blame&) = delete;
        ~blame();
    };

private:
    std::multiset<row_id> blamed_;
};

}  // namespace countersign
