#include "admin/server/service.hpp"

#include <spdlog/spdlog.h>

#include <malloc.h>
#include <boost/asio/io_context.hpp>
#include <future>

#include "admin/api/router.hpp"
#include "admin/server/folders.hpp"
#include "admin/server/listeners.hpp"
#include "bridge/media/fetcher.hpp"
#include "bridge/model/drafter.hpp"
#include "bridge/model/embedder.hpp"
#include "bridge/sender.hpp"
#include "bridge/webhooks.hpp"
#include "core/conversation/intake.hpp"
#include "core/store/accounts.hpp"

namespace countersign {
namespace {

constexpr std::chrono::seconds shutdown_grace(5);

// Reading a large database would hold up a restart. Damage in one shows as it is met, and to `doctor`.
instance checked(instance home) {
    constexpr std::uintmax_t small_bytes = 16 << 20;
    if (auto database = home.open_database(); std::filesystem::file_size(home.database()) <= small_bytes) {
        database.require_sound();
    }
    return home;
}

struct serve_lock : folder_lock {
    explicit serve_lock(const std::filesystem::path& data) : folder_lock(data, patience::give_up) {
        if (!is_held()) {
            throw input_error(
                fmt::format("another `countersign serve` is already running on {}", data.string()));
        }
    }
};

// Leaving such a file out would lift its bans.
materials with_all_rules(materials loaded) {
    if (!loaded.lost_rules.empty()) {
        throw input_error(loaded.lost_rules);
    }
    return loaded;
}

}  // namespace

// Webhooks have a loop to themselves, and so does drafting, so that neither holds up an approval.
struct service::parts {
    explicit parts(instance opened)
        : home(std::move(opened)),
          general(home.settings().general),
          admin_listening(admin_options(general)),
          channels(open_channels(home.settings())),
          lock(home.database().parent_path()),
          files_seen(housekeeper::files_signature(home.folder())),
          loaded(with_all_rules(home.load_materials(checked(home).stored_router()))),
          office(
              home.database(), home.make_shop(loaded), [this] { wake_workers(); },
              [this](changes happened) { feed.publish(std::move(happened)); }),
          client(http::client_options::from(general)),
          models(general),
          workers(make_workers()),
          intake(recovered(office), channels),
          chores(home, office, std::exchange(loaded, {}), files_seen),
          context{home, office, channels, client, chores, feed, *drafting, models, alerters},
          webhooks(webhook_loop.get_executor(), observed(webhook_options(general), "webhooks"),
                   [this](http::request& asked) { return handle_webhook(asked, channels, office, intake); }),
          admin(staff_loop.get_executor(), observed(admin_listening, "admin"),
                [this](http::request& asked) { return api::handle(asked, context); }) {
        for (const auto& one : workers) {
            one->start();
        }
        for (auto* loop : {&webhook_loop, &staff_loop, &drafting_loop}) {
            running.push_back(std::async(std::launch::async, [loop] { loop->run(); }));
        }
        static_cast<void>(malloc_trim(0));
    }

    ~parts() {
        admin.drain();
        for (const auto& one : workers) {
            one->stop();
        }
        // A draft job that is cut short is done again at the next start.
        drafting_loop.stop();
        // A send that is cut short becomes unknown, so each gets its full time, while webhooks still come.
        const auto& webhooks_done = running[0];
        const auto& staff_done = running[1];
        staff_done.wait_for(general.duration("outbound.timeout") + std::chrono::seconds(1));
        webhooks.drain();
        webhooks_done.wait_for(shutdown_grace);
        webhook_loop.stop();
        staff_loop.stop();
        running.clear();
        context.long_reads.join();
        intake.stop();
        chores.stop();
        office.stop();
    }

    std::vector<std::unique_ptr<worker>> make_workers() {
        std::vector<std::unique_ptr<worker>> made;
        for (const auto& [name, account] : channels) {
            made.push_back(
                std::make_unique<sender>(staff_loop.get_executor(), name, *account, office, client));
        }
        for (const auto& configured : home.settings().notifiers) {
            auto target = std::make_unique<alerter>(staff_loop.get_executor(), configured.name,
                                                    open_notifier(configured, general), public_url(general),
                                                    office, client);
            alerters.push_back(target.get());
            made.push_back(std::move(target));
        }
        made.push_back(
            std::make_unique<media_fetcher>(staff_loop.get_executor(), channels, office, client, general));
        auto writes = std::make_unique<drafter>(drafting_loop.get_executor(), office, models,
                                                general.duration("model.timeout"));
        drafting = writes.get();
        made.push_back(std::move(writes));
        if (office.current_shop()->has_embedding_model) {
            made.push_back(std::make_unique<embedder>(drafting_loop.get_executor(), office, models));
        }
        return made;
    }

    // Settles what the last run left, before any new work begins.
    desk& recovered(desk& opened) const {
        opened.write_now([&](txn& tx) {
            recover_sends(tx);
            for (const auto& [name, account] : channels) {
                retry_sealed_webhooks(tx, name);
            }
        });
        return opened;
    }

    http::server_options observed(http::server_options options, const std::string& listener) {
        options.on_answer = office.metrics().observer_of(listener);
        return options;
    }

    void wake_workers() const {
        for (const auto& one : workers) {
            one->wake();
        }
    }

    instance home;
    section general;
    http::server_options admin_listening;
    channel_map channels;
    serve_lock lock;
    std::uint64_t files_seen;
    materials loaded;
    asio::io_context webhook_loop{1};
    asio::io_context staff_loop{1};
    asio::io_context drafting_loop{1};
    api::change_feed feed{staff_loop.get_executor()};
    desk office;
    http::client client;
    model_client models;
    std::vector<const alerter*> alerters;
    drafter* drafting = nullptr;
    std::vector<std::unique_ptr<worker>> workers;
    pipeline intake;
    housekeeper chores;
    api::context context;
    http::server webhooks;
    http::server admin;
    std::vector<std::future<void>> running;
};

service::service(const instance& home) : parts_(std::make_unique<parts>(home)) {}

service::~service() = default;

const std::string& service::webhook_url() const { return parts_->webhooks.url(); }

const std::string& service::admin_url() const { return parts_->admin.url(); }

std::string service::setup_link() const {
    bool needed = false;
    parts_->office.read_now([&](txn& tx) { needed = store::list_users(tx.db).empty(); });
    const auto base =
        parts_->general.text("admin.public_url").empty() ? admin_url() : public_url(parts_->general);
    return needed ? base + "/#/setup/" + parts_->context.setup_secret : "";
}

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
