#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/service.hpp"
#include "bridge/sandbox/platforms.hpp"
#include "core/base/crash_record.hpp"

namespace countersign::cli {
namespace {

// The usual soft limit of 1,024 files is below the listeners' own limits.
void allow_all_permitted_files() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

}  // namespace

void serve(const folder& home) {
    allow_all_permitted_files();
    asio::io_context signal_loop;
    asio::signal_set signals(signal_loop, SIGTERM, SIGINT, SIGHUP);
    const instance shop(home);
    record_crashes_in(shop.database().parent_path() / "crashed-on");
    service running(shop);
    if (const auto link = running.setup_link(); !link.empty()) {
        std::cout << "Create the first admin at " << link << '\n' << std::flush;
    }
    spdlog::info("ready: webhooks on {}, admin on {}", running.webhook_url(), running.admin_url());
    for (int received = SIGHUP; received == SIGHUP;) {
        signals.async_wait([&](const boost::system::error_code&, int number) { received = number; });
        signal_loop.restart();
        signal_loop.run();
        if (received == SIGHUP) {
            running.reload_certificates();
        }
    }
    spdlog::info("stopping");
}

void run_sandbox(const folder& home, const std::string& listen) {
    const auto address = parse_listen_address(listen);
    if (!address) {
        throw input_error(fmt::format("--listen must be {}", forms::address.expected));
    }
    const instance target(home);
    asio::io_context loop(1);
    asio::signal_set signals(loop, SIGTERM, SIGINT);
    signals.async_wait([&](const boost::system::error_code&, int) { loop.stop(); });
    sandbox::platforms platforms(loop.get_executor(), *address, shipped_console());
    const auto webhooks = parse_listen_address(target.settings().general.text("webhooks.listen")).value();
    platforms.connect(target.settings().channels, fmt::format("http://localhost:{}", webhooks.port));
    spdlog::info("ready: set each channel's api_url to {}", platforms.url());
    loop.run();
}

}  // namespace countersign::cli
