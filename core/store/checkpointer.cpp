#include "core/store/checkpointer.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {
namespace {

constexpr int pages_between_checkpoints = 12'000;

// Each pass copies what was written during the last.
void catch_up_with_writer(const std::filesystem::path& file) {
    constexpr int max_passes = 5;
    constexpr int few_pages = 200;
    connection own(file, access::write);
    for (int pass = 0, copied = 0; pass < max_passes; ++pass) {
        const auto before = std::exchange(copied, own.checkpoint());
        if (copied - before < few_pages) {
            return;
        }
    }
}

}  // namespace

void checkpointer::after_commit(connection& writer) {
    const auto pages = writer.log_pages();
    pages_when_last_copied_ = pages < pages_when_last_copied_ ? 0 : pages_when_last_copied_;
    if (!copying_.valid()) {
        if (pages - pages_when_last_copied_ >= pages_between_checkpoints) {
            copying_ = std::async(std::launch::async, catch_up_with_writer, file_);
        }
    } else if (copying_.wait_for(std::chrono::seconds()) == std::future_status::ready) {
        // The next round makes up for a failure.
        copying_ = {};
        pages_when_last_copied_ = pages;
        writer.checkpoint();
    }
}

}  // namespace countersign::store
