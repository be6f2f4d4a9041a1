#pragma once

#include <cstdint>
#include <filesystem>

#include "core/base/names.hpp"

// Work waits in the database, so a piece that crashes the process would do so at every start. This remembers
// what the crashing thread had in hand.
namespace countersign {

BOOST_DEFINE_ENUM_CLASS(stored_work, webhook, draft_job, indexing)

// Call it once, before any other thread starts.
void record_crashes_in(const std::filesystem::path& file);

// True from the second crash on, since one may be another thread's doing.
bool keeps_crashing(stored_work kind, std::int64_t id);

// While one lives, a crash of its thread is put down to that work. It must not span a `co_await`.
class crash_blame {
public:
    crash_blame(stored_work kind, std::int64_t id);
    crash_blame(const crash_blame&) = delete;
    crash_blame& operator=(const crash_blame&) = delete;
    ~crash_blame();
};

}  // namespace countersign
