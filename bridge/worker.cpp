#include "bridge/worker.hpp"

#include <spdlog/spdlog.h>

namespace countersign {

void worker::stop() {
    stopping_ = true;
    bell_.ring();
}

task<> worker::run() {
    while (!stopping_) {
        std::optional<std::chrono::milliseconds> wait;
        try {
            wait = co_await step();
        } catch (const std::exception& error) {
            spdlog::error("queued work failed, and will be tried again: {}", error.what());
        }
        co_await (wait ? bell_.wait(std::min(*wait, until_woken)) : sleep_for(storage_retry));
    }
}

}  // namespace countersign
