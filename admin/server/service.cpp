#include "admin/server/service.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>

#include <boost/asio/io_context.hpp>
#include <future>
#include <list>

#include "admin/api/router.hpp"
#include "bridge/http/server.hpp"
#include "bridge/sender.hpp"
#include "bridge/webhooks.hpp"

namespace countersign {
namespace {

constexpr std::chrono::seconds shutdown_grace(5);
constexpr std::size_t max_admin_body_bytes = 1 << 20;

// The kernel drops the lock when the process ends, however it ends.
class serve_lock {
public:
    explicit serve_lock(const std::filesystem::path& data)
        : file_(open(data.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
        if (flock(file_, LOCK_EX | LOCK_NB) != 0) {
            close(file_);
            throw input_error(
                fmt::format("another `countersign serve` is already running on {}", data.string()));
        }
    }
    serve_lock(const serve_lock&) = delete;
    ~serve_lock() { close(file_); }

private:
    int file_;
};

http::tls_context load_certificate(const section& general, const std::string& side) {
    const auto certificate = general.path(side + ".certificate");
    const auto key = general.path(side + ".key");
    if (certificate.empty() != key.empty()) {
        general.refuse(side + (key.empty() ? ".key" : ".certificate"),
                       "is missing: TLS needs both a certificate and its key");
    }
    if (key.empty()) {
        return nullptr;
    }
    auto context = http::server_tls(certificate, key);
    restrict_to_owner(key);
    return context;
}

http::server_options listener_options(const section& general, const std::string& side,
                                      std::size_t max_body_bytes) {
    return {parse_listen_address(general.text(side + ".listen")).value(), load_certificate(general, side),
            max_body_bytes, static_cast<std::size_t>(general.number(side + ".max_connections")),
            general.duration(side + ".read_timeout")};
}

http::server_options admin_options(const section& general) {
    auto options = listener_options(general, "admin", max_admin_body_bytes);
    if (!is_loopback(options.address.host) && !options.tls && !general.flag("admin.behind_tls_proxy")) {
        general.refuse("admin.listen",
                       "is not a loopback address, so passwords would cross the network unencrypted. Set "
                       "`admin.certificate` and `admin.key` for TLS, or `admin.behind_tls_proxy: true` if a "
                       "proxy provides it");
    }
    return options;
}

}  // namespace

// Webhooks have a loop to themselves, so that a flood of them does not hold up an approval.
struct service::parts {
    explicit parts(const instance& home)
        : general(home.settings().general),
          admin_listening(admin_options(general)),
          channels(open_channels(home.settings())),
          lock(home.database().parent_path()),
          office(home.database(), home.load_shop()),
          client({general.duration("outbound.timeout"), general.path("outbound.ca_file")}),
          worker(office, channels, [] {}),
          context{office, [this] { wake_senders(); },
                  admin_listening.tls || general.flag("admin.behind_tls_proxy")},
          webhooks(webhook_loop.get_executor(), listener_options(general, "webhooks", max_webhook_bytes),
                   [this](http::request& asked) { return handle_webhook(asked, channels, office, worker); }),
          admin(staff_loop.get_executor(), admin_listening,
                [this](http::request& asked) { return api::handle(asked, context); }) {
        office.write_now(recover_sends);
        for (const auto& [name, account] : channels) {
            senders.emplace_back(staff_loop.get_executor(), name, *account, office, client);
        }
        for (auto* loop : {&webhook_loop, &staff_loop}) {
            running.push_back(std::async(std::launch::async, [loop] { loop->run(); }));
        }
    }

    ~parts() {
        webhooks.drain();
        admin.drain();
        for (auto& one : senders) {
            one.stop();
        }
        const auto deadline = std::chrono::steady_clock::now() + shutdown_grace;
        for (const auto& loop : running) {
            loop.wait_until(deadline);
        }
        webhook_loop.stop();
        staff_loop.stop();
        running.clear();
        worker.stop();
        office.stop();
    }

    void wake_senders() {
        for (auto& one : senders) {
            one.wake();
        }
    }

    section general;
    http::server_options admin_listening;
    channel_map channels;
    serve_lock lock;
    asio::io_context webhook_loop{1};
    asio::io_context staff_loop{1};
    desk office;
    http::client client;
    std::list<sender> senders;
    pipeline worker;
    api::context context;
    http::server webhooks;
    http::server admin;
    std::vector<std::future<void>> running;
};

service::service(const instance& home) : parts_(std::make_unique<parts>(home)) {}

service::~service() = default;

const std::string& service::webhook_url() const { return parts_->webhooks.url(); }

const std::string& service::admin_url() const { return parts_->admin.url(); }

void service::reload_certificates() {
    for (const auto& [side, listener] :
         {std::pair("webhooks", &parts_->webhooks), {"admin", &parts_->admin}}) {
        try {
            if (auto next = load_certificate(parts_->general, side)) {
                listener->replace_tls(std::move(next));
                spdlog::info("{}: certificate reloaded", side);
            }
        } catch (const input_error& error) {
            spdlog::error("{}: keeping the old certificate: {}", side, error.what());
        }
    }
}

}  // namespace countersign
