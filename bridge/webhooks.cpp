#include "bridge/webhooks.hpp"

#include <spdlog/spdlog.h>

#include "core/accounts/throttle.hpp"
#include "core/store/webhooks.hpp"

namespace countersign {
namespace {

// A wrong secret must show in the log, but a stranger must not be able to fill it.
http::response refuse_webhook(const std::string& channel_name, const problem& cause) {
    thread_local throttle warnings(5, std::chrono::minutes(1));
    if (warnings.admit(channel_name, current_time())) {
        spdlog::warn("channel {}: refused a request: {}", channel_name, cause.detail);
    }
    return http::problem_response(cause);
}

}  // namespace

http::response health_of(const desk& office) {
    return office.is_damaged() ? http::problem_response(503, "The database is damaged.")
                               : http::response{200, "ok"};
}

task<http::response> handle_webhook(http::request& asked, const channel_map& channels, desk& office,
                                    pipeline& worker) {
    constexpr std::string_view prefix = "/webhooks/";
    if (asked.path == "/healthz") {
        co_return health_of(office);
    }
    const auto found = asked.path.starts_with(prefix)
                           ? channels.find(std::string_view(asked.path).substr(prefix.size()))
                           : channels.end();
    if (found == channels.end()) {
        co_return http::problem_response(
            404, "Callbacks go to /webhooks/NAME, with a channel's name from the settings.");
    }
    const auto& [name, account] = *found;
    if (asked.method == "GET") {
        const auto echo = account->handshake(asked);
        co_return echo ? http::response{200, *echo} : refuse_webhook(name, echo.error());
    }
    if (asked.method != "POST") {
        co_return http::problem_response(405, "A callback is a GET or a POST.");
    }
    const auto content = account->authenticate(asked);
    if (!content) {
        co_return refuse_webhook(name, content.error());
    }
    co_await office.write([&](txn& tx) { store::append_webhook(tx.db, name, tx.now, *content); });
    worker.wake();
    co_return http::response{200, account->acknowledgement()};
}

}  // namespace countersign
