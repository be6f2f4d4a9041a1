#include "bridge/sandbox/platforms.hpp"

#include "config/files.hpp"

namespace countersign::sandbox {
namespace {

constexpr std::size_t max_remembered = 100'000;

listen_address on_loopback(const listen_address& address) {
    if (!is_loopback(address.host)) {
        throw input_error("the sandbox listens on loopback only");
    }
    return address;
}

void remember(std::deque<json>& list, json item) {
    if (list.size() == max_remembered) {
        list.pop_front();
    }
    list.push_back(std::move(item));
}

}  // namespace

platforms::platforms(const asio::any_io_executor& executor, const listen_address& address,
                     std::span<const embedded_file> console)
    : phone_(console, {"phone.html", "phone.js", "phone.css", "icon.svg"}),
      listener_(executor, {.address = on_loopback(address), .max_body_bytes = 20 << 20},
                std::bind_front(&platforms::handle, this)) {}

void platforms::connect(const std::vector<section>& channels, std::string webhook_url) {
    webhook_url_ = std::move(webhook_url);
    for (const auto& channel : channels) {
        channels_.push_back({{"name", channel.name}, {"type", channel.type}});
        stand_ins_[channel.name] =
            channel.type == "wechat" ? wechat_stand_in(channel) : whatsapp_stand_in(channel);
    }
}

task<http::reply> platforms::customer_writes(std::string channel, std::string customer, std::string name,
                                             std::string text, instant at) {
    if (!stand_ins_.contains(channel)) {
        throw problem_error({refusal::not_found, "There is no such channel in the settings."});
    }
    remember(chat_, {{"channel", channel}, {"customer", customer}, {"direction", "in"}, {"text", text}});
    co_return co_await post_webhook(stand_ins_[channel]->customer_writes(customer, name, text, at));
}

task<http::reply> platforms::post_webhook(http::call webhook) {
    webhook.url = webhook_url_ + webhook.url;
    return client_.fetch(std::move(webhook));
}

task<> platforms::send_receipt(http::call receipt) { co_await post_webhook(std::move(receipt)); }

task<http::response> platforms::handle(http::request& asked) {
    if (auto page = phone_.answer(asked)) {
        co_return *page;
    }
    if (asked.path.starts_with("/sandbox/")) {
        co_return co_await control(asked);
    }
    for (const auto& [channel, account] : stand_ins_) {
        if (const auto call = account->recognise(asked); !call.empty()) {
            co_return co_await play(channel, call, asked);
        }
    }
    co_return http::problem_response(404, "No stand-in serves this call.");
}

task<http::response> platforms::control(const http::request& asked) {
    const auto body = parse_json(asked.body);
    if (asked.path == "/sandbox/calls") {
        co_return http::json_response({{"items", calls_}});
    }
    if (asked.path == "/sandbox/channels") {
        co_return http::json_response({{"items", channels_}});
    }
    if (asked.path == "/sandbox/chat") {
        auto items = json::array();
        std::copy_if(chat_.begin(), chat_.end(), std::back_inserter(items), [&](const json& line) {
            return line["channel"] == asked.parameter("channel") &&
                   line["customer"] == asked.parameter("customer");
        });
        co_return http::json_response({{"items", items}});
    }
    if (asked.path == "/sandbox/faults" && body.is_object()) {
        remember(faults_, body);
        co_return http::json_response(body, 201);
    }
    if (asked.path == "/sandbox/messages" && body.is_object()) {
        const auto age = std::chrono::seconds(body.value("age_seconds", 0));
        const auto answer = co_await customer_writes(text_member(body, "channel"), text_member(body, "from"),
                                                     text_member(body, "name"), text_member(body, "text"),
                                                     current_time() - age);
        co_return http::json_response({{"status", answer.status}, {"body", answer.body}});
    }
    co_return http::problem_response(404,
                                     "The controls are GET /sandbox/calls, /channels and /chat, and POST "
                                     "/sandbox/messages and /sandbox/faults with JSON.");
}

json platforms::take_fault(const std::string& channel, const std::string& call) {
    const auto next = std::find_if(faults_.begin(), faults_.end(), [&](const json& fault) {
        return fault.value("channel", channel) == channel && fault.value("call", "send") == call;
    });
    if (next == faults_.end()) {
        return json::object();
    }
    auto fault = std::move(*next);
    faults_.erase(next);
    return fault;
}

task<http::response> platforms::play(const std::string& channel, const std::string& call,
                                     const http::request& asked) {
    auto& account = *stand_ins_[channel];
    const auto fault = take_fault(channel, call);
    const bool replaces_answer =
        fault.contains("error") || fault.contains("status") || fault.value("hang_up", false);

    std::optional<arrival> delivered;
    http::response answer;
    if (fault.value("deliver", !replaces_answer)) {
        answer = account.answer(asked, delivered);
    }
    remember(calls_, {{"channel", channel},
                      {"call", call},
                      {"body", call == "upload" ? "" : asked.body},
                      {"delivered",
                       delivered ? json{{"to", delivered->customer}, {"text", delivered->text}} : json()}});
    if (delivered) {
        remember(chat_, {{"channel", channel},
                         {"customer", delivered->customer},
                         {"direction", "out"},
                         {"text", delivered->text}});
    }
    if (delivered && on_arrival) {
        on_arrival(*delivered);
    }
    if (delivered && delivered->receipt && fault.value("receipt", true)) {
        spawn(co_await asio::this_coro::executor, send_receipt(*delivered->receipt), "sandbox");
    }
    if (fault.contains("stall_ms")) {
        co_await sleep_for(std::chrono::milliseconds(fault.value("stall_ms", 0)));
    }
    if (fault.contains("error")) {
        answer = account.error(fault.value("error", 0));
    }
    answer.body = fault.value("body", answer.body);
    answer.status =
        fault.value("hang_up", false) ? http::response::hang_up : fault.value("status", answer.status);
    co_return answer;
}

}  // namespace countersign::sandbox
