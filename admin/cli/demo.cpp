#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/folders.hpp"
#include "admin/server/service.hpp"
#include "bridge/sandbox/platforms.hpp"
#include "core/base/crypto.hpp"

namespace countersign::cli {
namespace {

struct scripted_customer {
    std::string channel;
    std::string id;
    std::string text;
    bool approved_by_script = false;
};

// The phone numbers are in a range kept for fiction.
const std::vector<scripted_customer> script{
    {"whatsapp", "15555550101", "What time do you open?", true},
    {"wechat", "oDemoCustomer02", "你们的地址在哪里？", true},
    {"whatsapp", "15555550103", "aaj 22k gold ka rate kya hai"},
    {"wechat", "oDemoCustomer04", "这个手镯能便宜点吗"},
    {"whatsapp", "15555550105", "The clasp broke after one day, I am very disappointed"},
    {"wechat", "oDemoCustomer06", "谢谢"},
    {"whatsapp", "15555550107", "क्या आपके गहने हॉलमार्क वाले हैं?"},
};

std::string demo_settings(const std::string& sandbox_url) {
    const auto secret = [](std::size_t length) { return to_hex(random_bytes(length)).substr(0, length); };
    return fmt::format(R"(webhooks: {{listen: "127.0.0.1:0"}}
admin: {{listen: "127.0.0.1:0"}}
shop: {{time_zone: Asia/Kolkata, hours: "10:30-20:00"}}
sending: {{undo_seconds: 3}}
channels:
  whatsapp: {{type: whatsapp, api_url: "{0}", phone_number_id: "1001", app_secret: {1}, verify_token: {2}, access_token: {3}}}
  wechat: {{type: wechat, api_url: "{0}", app_id: wx0000000000000000, app_secret: {4}, token: {5}, aes_key: {6}}}
)",
                       sandbox_url, secret(32), secret(32), secret(32), secret(32), secret(32), secret(43));
}

// Plays the customers through the sandbox, and a member of staff through the public API.
class demo_player {
public:
    demo_player(sandbox::platforms& platforms, const std::string& admin_url, std::string token)
        : platforms_(platforms), api_url_(admin_url + "/api/v1"), token_(std::move(token)) {
        platforms_.on_arrival = [this](const sandbox::arrival& sent) {
            ++arrivals_;
            std::cout << fmt::format("  Arrived on {} at {}: {}", sent.channel, sent.customer, sent.text)
                      << '\n'
                      << std::flush;
        };
    }

    task<> play() {
        std::cout << "Countersign is running against local stand-ins for WhatsApp and WeChat.\nThe shop and "
                     "its customers are fictional, and its past week is synthetic.\n";
        co_await api("PUT", "/rates/gold_22k", R"({"value": "7,250", "unit": "INR/g"})");
        std::vector<json> chats;
        chats.reserve(script.size());
        for (const auto& customer : script) {
            chats.push_back(co_await play_customer(customer));
        }
        std::cout << fmt::format(
            "\nMessages sent so far: {}. Now the demo's operator approves the first two drafts.\n",
            arrivals_);
        for (std::size_t index = 0; index < script.size(); ++index) {
            if (script[index].approved_by_script) {
                const auto expected = arrivals_ + 1;
                co_await api("POST", approve_path(chats[index]), approve_body(chats[index]));
                co_await wait_until([&]() -> task<bool> { co_return arrivals_ == expected; });
            }
        }
    }

    void explain_next_steps(const std::string& link, const std::string& password) const {
        std::cout << fmt::format(R"(
Your turn. This link signs you in, once; after that, use the name demo and the password {}

  Console: {}

Write as a customer on either channel, and watch the reply that you approve arrive:

  Phone:   {}/

Or use the API:

  curl -H 'Authorization: Bearer {}' '{}/conversations?queue=to_approve'

Ctrl-C stops the demo and deletes its data.)",
                                 password, link, platforms_.url(), token_, api_url_)
                  << '\n'
                  << std::flush;
    }

private:
    static std::string approve_path(const json& chat) {
        return "/drafts/" + text_member(chat.at("draft"), "id") + "/approve";
    }
    static std::string approve_body(const json& chat) {
        return to_text({{"seen", chat.at("messages").back().at("id")}});
    }

    static task<> wait_until(std::function<task<bool>()> condition) {
        for (int tries = 0; !co_await condition(); ++tries) {
            if (tries == 1000) {
                throw std::runtime_error("the demo's server did not finish its work");
            }
            co_await sleep_for(std::chrono::milliseconds(20));
        }
    }

    task<json> api(std::string method, std::string path, std::string body = "") {
        const auto answer =
            co_await client_.fetch({method, api_url_ + path, {{"Authorization", "Bearer " + token_}}, body});
        if (answer.status != 200) {
            throw std::runtime_error(
                fmt::format("{} {} failed: {}{}", method, path, answer.failure, answer.body));
        }
        co_return parse_json(answer.body);
    }

    task<json> play_customer(const scripted_customer& customer) {
        co_await platforms_.customer_writes(customer.channel, customer.id, "Demo customer", customer.text,
                                            current_time());
        co_await wait_until(
            [&]() -> task<bool> { co_return (co_await api("GET", "/status")).at("backlog") == 0; });
        const auto newest = (co_await api("GET", "/conversations?limit=1")).at("items").at(0);
        const auto chat = co_await api("GET", "/conversations/" + text_member(newest, "id"));

        std::cout << fmt::format("\n{} on {}: {}\n", customer.id, customer.channel, customer.text);
        const auto& escalation = chat.at("escalation");
        const auto& proposed = chat.at("draft");
        if (!escalation.is_null()) {
            std::cout << fmt::format("  Goes to {} ({})\n", text_member(escalation, "team"),
                                     text_member(escalation, "reason"));
        }
        if (proposed.is_null()) {
            std::cout << (escalation.is_null() ? "  Small talk: no work for anyone\n"
                                               : "  No draft: a price comes from a person\n");
        } else {
            std::cout << fmt::format("  Draft ({}): {}\n", text_member(proposed, "origin"),
                                     text_member(proposed, "text"));
        }
        co_return chat;
    }

    sandbox::platforms& platforms_;
    std::string api_url_;
    std::string token_;
    http::client client_{{}};
    int arrivals_ = 0;
};

}  // namespace

void demo(bool stay_up) {
    spdlog::set_level(spdlog::level::warn);
    asio::io_context loop(1);
    asio::signal_set signals(loop, SIGTERM, SIGINT, SIGHUP);
    signals.async_wait([&](const boost::system::error_code&, int) { loop.stop(); });

    const scratch_folder home(std::filesystem::temp_directory_path());
    sandbox::platforms platforms(loop.get_executor(), {"127.0.0.1", 0}, shipped_console());
    init(home.path(), {.starter = "jewellery"});
    write_file(home.path() / "config/settings.yaml", demo_settings(platforms.url()));
    const auto password = to_hex(random_bytes(8));
    add_user(home.path(), {"demo", "admin"}, password);

    add_sample_week(home.path());

    const instance shop(home.path());
    const service running(shop);
    platforms.connect(shop.settings().channels, running.webhook_url());
    demo_player player(platforms, running.admin_url(), create_token(home.path(), "demo"));
    asio::co_spawn(loop, player.play(), [&](const std::exception_ptr& error) {
        if (error) {
            std::rethrow_exception(error);
        }
        verify_audit(home.path());
        stay_up ? player.explain_next_steps(running.admin_url() + create_link(home.path(), "demo"), password)
                : loop.stop();
    });
    loop.run();
}

}  // namespace countersign::cli
