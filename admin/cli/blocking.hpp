#pragma once

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>

#include "bridge/async.hpp"

namespace countersign::cli {

// Runs one task to its end on this thread.
template <class T>
T wait_for(asio::io_context& loop, task<T> work) {
    auto outcome = asio::co_spawn(loop, std::move(work), asio::use_future);
    loop.restart();
    loop.run();
    return outcome.get();
}

}  // namespace countersign::cli
