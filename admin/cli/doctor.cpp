#include <fmt/format.h>
#include <openssl/ssl.h>

#include <boost/asio/ssl/context.hpp>
#include <iostream>

#include "admin/cli/blocking.hpp"
#include "admin/cli/commands.hpp"
#include "admin/server/listeners.hpp"
#include "bridge/channel.hpp"
#include "bridge/model/client.hpp"
#include "bridge/notifiers/notifier.hpp"
#include "core/store/connection.hpp"

namespace countersign::cli {
namespace {

constexpr int certificate_warning_days = 14;
constexpr std::chrono::seconds model_patience(60);

class examination {
public:
    // `check` gives what is wrong, or empty.
    void run(const std::string& subject, const std::function<std::string()>& check) {
        std::string fault;
        try {
            fault = check();
        } catch (const std::exception& error) {
            fault = error.what();
        }
        std::cout << (fault.empty() ? fmt::format("ok      {}\n", subject)
                                    : fmt::format("FAILED  {}: {}\n", subject, fault))
                  << std::flush;
        failed_ += fault.empty() ? 0 : 1;
    }

    int failed() const { return failed_; }

private:
    int failed_ = 0;
};

std::string fault_in_certificate(const http::tls_context& tls) {
    int days = certificate_warning_days;
    int seconds = 0;
    if (tls) {
        ASN1_TIME_diff(&days, &seconds, nullptr,
                       X509_get0_notAfter(SSL_CTX_get0_certificate(tls->native_handle())));
    }
    if (days < 0 || seconds < 0) {
        return "its certificate has expired";
    }
    return days < certificate_warning_days
               ? fmt::format("its certificate expires within {} days; renew it", days + 1)
               : "";
}

void examine_models(examination& checks, const section& general, asio::io_context& loop) {
    const auto fault_of = [](const auto& answer) { return answer ? "" : answer.error().cause; };
    if (!general.text("model.chat").empty()) {
        checks.run("chat model", [&] {
            model_client models(general);
            model_use uncounted;
            return fault_of(wait_for(
                loop, models.chat({{"user", "Reply with the word OK."}}, model_patience, uncounted)));
        });
    }
    if (!general.text("model.embeddings").empty()) {
        checks.run("embedding model", [&] {
            model_client models(general);
            return fault_of(wait_for(loop, models.embed({"test"}, model_patience)));
        });
    }
}

}  // namespace

void doctor(const folder& home) {
    const instance shop(home);
    const auto& all = shop.settings();
    const auto& general = all.general;
    asio::io_context loop(1);
    http::client client(http::client_options::from(general));
    examination checks;
    checks.run("settings, style card and knowledge",
               [&] { return fmt::to_string(fmt::join(shop.load_materials(shipped_router()).faults, "; ")); });
    checks.run("database", [&] {
        shop.open_database().require_sound();
        return std::string();
    });
    checks.run("webhook listener", [&] { return fault_in_certificate(webhook_options(general).tls); });
    checks.run("admin listener", [&] { return fault_in_certificate(admin_options(general).tls); });
    for (const auto& configured : all.channels) {
        checks.run("channel " + configured.name, [&] {
            const auto account = kind_of(configured).open(configured, all);
            return wait_for(loop, account->check_access(client));
        });
        const auto base = general.base_url("webhooks.public_url");
        std::cout << fmt::format("        callback URL: {}/webhooks/{}\n",
                                 base.empty() ? "https://YOUR-HOST" : base, configured.name);
    }
    examine_models(checks, general, loop);
    for (const auto& configured : all.notifiers) {
        checks.run(fmt::format("notifier {} (reachable; `notify test` sends to it)", configured.name), [&] {
            const auto target = open_notifier(configured, general);
            return wait_for(loop, target->probe(client));
        });
    }
    if (checks.failed() > 0) {
        throw std::runtime_error(fmt::format("{} checks failed", checks.failed()));
    }
}

}  // namespace countersign::cli
