#include <fmt/core.h>

#include <iostream>

#include "admin/cli/blocking.hpp"
#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "bridge/notifiers/notifier.hpp"

namespace countersign::cli {

void test_notifiers(const folder& home) {
    const instance shop(home);
    const auto& [general, channels, notifiers] = shop.settings();
    if (notifiers.empty()) {
        throw input_error("there are no `notifiers` in the settings");
    }
    asio::io_context loop(1);
    http::client client(http::client_options::from(general));
    const std::array alerts{
        alert_text{{.text = "Test alert from Countersign. Nothing needs doing.", .at = current_time()},
                   public_url(general) + "/"}};
    std::size_t failed = 0;
    for (const auto& configured : notifiers) {
        const auto target = open_notifier(configured, general);
        const notice sent{"msg_" + to_hex(random_bytes(12)), merge_alerts(alerts, target->limits().max_bytes),
                          alerts};
        const auto outcome = wait_for(loop, target->deliver(sent, client));
        std::cout << fmt::format(
            "{} ({}): {}\n", configured.name, configured.type,
            outcome.verdict == notice_verdict::delivered ? "delivered" : "failed: " + outcome.cause);
        failed += outcome.verdict == notice_verdict::delivered ? 0 : 1;
    }
    if (failed > 0) {
        throw std::runtime_error(fmt::format("{} of {} targets failed", failed, notifiers.size()));
    }
}

}  // namespace countersign::cli
