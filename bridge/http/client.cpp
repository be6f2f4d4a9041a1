#include "bridge/http/client.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/url/parse.hpp>
#include <fstream>

#include "config/values.hpp"
#include "core/base/crypto.hpp"

namespace countersign::http {
namespace {

namespace wire = boost::beast::http;
using steady = std::chrono::steady_clock;

// A server that closes a connection just as we write leaves an unknown outcome, so give them up early.
constexpr std::chrono::seconds reuse_within(20);
constexpr std::size_t max_idle_per_origin = 32;

struct link {
    boost::beast::tcp_stream plain;
    std::optional<asio::ssl::stream<boost::beast::tcp_stream&>> secure;
    steady::time_point last_used;

    // An idle connection has nothing to read, unless the server has closed it.
    bool reusable() {
        pollfd watched{plain.socket().native_handle(), POLLIN, 0};
        return steady::now() - last_used < reuse_within && poll(&watched, 1, 0) == 0;
    }
};

}  // namespace

struct client::state {
    client_options options;
    tls_context tls;
    std::map<std::string, std::vector<std::unique_ptr<link>>> idle;
};

namespace {

std::string port_of(const boost::urls::url_view& url) {
    const std::string usual = url.scheme_id() == boost::urls::scheme::https ? "443" : "80";
    return url.has_port() ? std::string(url.port()) : usual;
}

task<> open_tunnel(link& opened, const boost::urls::url_view& proxy, const boost::urls::url_view& url) {
    const auto authority = std::string(url.encoded_host()) + ":" + port_of(url);
    wire::request<wire::empty_body> asked(wire::verb::connect, authority, 11);
    asked.set(wire::field::host, authority);
    if (proxy.has_userinfo()) {
        const auto credentials = proxy.user() + ":" + proxy.password();
        asked.set(wire::field::proxy_authorization,
                  "Basic " + to_base64({credentials.begin(), credentials.end()}));
    }
    co_await wire::async_write(opened.plain, asked, asio::use_awaitable);
    boost::beast::flat_buffer buffer(16 << 10);
    wire::response_parser<wire::empty_body> parser;
    parser.skip(true);
    co_await wire::async_read(opened.plain, buffer, parser, asio::use_awaitable);
    if (parser.get().result_int() != 200) {
        throw std::runtime_error(fmt::format("the proxy answered HTTP {}", parser.get().result_int()));
    }
}

task<std::unique_ptr<link>> connect_to(client::state& owner, const boost::urls::url_view& url,
                                       steady::time_point deadline) {
    const auto executor = co_await asio::this_coro::executor;
    const auto host = url.host_address();
    const bool is_https = url.scheme_id() == boost::urls::scheme::https;
    const bool proxied = is_https && !owner.options.proxy.empty();
    const auto first_hop = proxied ? boost::urls::parse_uri(owner.options.proxy).value() : url;
    // The system's resolver has its own time limit, and cannot be interrupted.
    asio::ip::tcp::resolver resolver(executor);
    const auto addresses =
        co_await resolver.async_resolve(first_hop.host_address(), port_of(first_hop),
                                        asio::ip::resolver_base::numeric_service, asio::use_awaitable);

    auto opened = std::make_unique<link>(boost::beast::tcp_stream(executor));
    opened->plain.expires_at(deadline);
    co_await opened->plain.async_connect(addresses, asio::use_awaitable);
    opened->plain.socket().set_option(asio::ip::tcp::no_delay(true));
    if (proxied) {
        co_await open_tunnel(*opened, first_hop, url);
    }
    if (is_https) {
        if (!owner.tls) {
            owner.tls = client_tls(owner.options.extra_authorities);
        }
        auto& secure = opened->secure.emplace(opened->plain, *owner.tls);
        secure.set_verify_callback(asio::ssl::host_name_verification(host));
        if (url.host_type() == boost::urls::host_type::name) {
            SSL_set_tlsext_host_name(secure.native_handle(), host.c_str());
        }
        co_await secure.async_handshake(asio::ssl::stream_base::client, asio::use_awaitable);
    }
    co_return opened;
}

wire::request<wire::string_body> to_wire(call& asked, const boost::urls::url_view& url) {
    const std::string target(url.encoded_target());
    wire::request<wire::string_body> message(wire::string_to_verb(asked.method),
                                             target.starts_with('/') ? target : "/" + target, 11);
    message.set(wire::field::host, url.encoded_host_and_port());
    message.set(wire::field::user_agent, "Countersign");
    if (!asked.body.empty()) {
        message.set(wire::field::content_type, asked.content_type);
    }
    for (const auto& [name, value] : asked.headers) {
        message.set(name, value);
    }
    message.body() = std::move(asked.body);
    message.prepare_payload();
    return message;
}

// Gives whether the connection can be used again.
template <class Stream>
task<bool> exchange(Stream& stream, const wire::request<wire::string_body>& message, const call& asked,
                    reply& result) {
    constexpr std::size_t piece_size = 64 << 10;
    co_await wire::async_write(stream, message, asio::use_awaitable);
    boost::beast::flat_buffer buffer(piece_size);
    buffer.reserve(asked.save_to.empty() ? 0 : piece_size);
    wire::response_parser<wire::dynamic_body> parser;
    parser.header_limit(32 << 10);
    parser.body_limit(asked.max_reply_bytes);
    // Reading the header first makes the parser apply the limit to a declared length.
    co_await wire::async_read_header(stream, buffer, parser, asio::use_awaitable);
    result.status = static_cast<int>(parser.get().result_int());
    for (const auto& field : parser.get()) {
        result.headers.emplace_back(field.name_string(), field.value());
    }
    const bool to_disk = !asked.save_to.empty() && result.status == 200;
    const auto max_kept = asked.save_to.empty() ? SIZE_MAX : piece_size;
    auto file = to_disk ? std::ofstream(asked.save_to, std::ios::binary) : std::ofstream();
    auto& body = parser.get().body();
    while (!parser.is_done()) {
        co_await wire::async_read_some(stream, buffer, parser, asio::use_awaitable);
        for (const auto piece : body.data()) {
            const std::string_view text(static_cast<const char*>(piece.data()), piece.size());
            if (to_disk) {
                file << text;
            } else if (result.body.size() < max_kept) {
                result.body += text;
            }
        }
        body.consume(body.size());
    }
    if (to_disk && !file.flush()) {
        throw std::runtime_error("the file cannot be written");
    }
    co_return parser.keep_alive() && buffer.size() == 0;
}

std::string describe_failure(const std::runtime_error& error) {
    const auto* system = dynamic_cast<const boost::system::system_error*>(&error);
    if (!system) {
        return error.what();
    }
    return system->code() == boost::beast::error::timeout ? "timed out" : system->code().message();
}

}  // namespace

client_options client_options::from(const section& general) {
    return {general.duration("outbound.timeout"), general.path("outbound.ca_file"),
            general.text("outbound.proxy")};
}

client::client(client_options options) : state_(std::make_unique<state>(std::move(options))) {
    // The system's authorities take megabytes, so they load on first use. A wrong setting must show now.
    if (!state_->options.extra_authorities.empty()) {
        state_->tls = client_tls(state_->options.extra_authorities);
    }
}

client::~client() = default;

task<reply> client::fetch(call asked) {
    reply result;
    if (!is_safe_url(asked.url)) {
        result.failure = "the URL is not https";
        co_return result;
    }
    const auto url = boost::urls::parse_uri(asked.url).value();
    const auto deadline = steady::now() + asked.timeout.value_or(state_->options.timeout);
    auto& idle = state_->idle[std::string(url.encoded_origin())];
    try {
        const auto message = to_wire(asked, url);
        std::erase_if(idle, [](const auto& candidate) { return !candidate->reusable(); });
        std::unique_ptr<link> used;
        if (idle.empty()) {
            used = co_await connect_to(*state_, url, deadline);
        } else {
            used = std::move(idle.back());
            idle.pop_back();
        }
        used->plain.expires_at(deadline);
        result.progress = progress::unanswered;
        const bool reusable = used->secure ? co_await exchange(*used->secure, message, asked, result)
                                           : co_await exchange(used->plain, message, asked, result);
        result.progress = progress::answered;
        if (reusable && idle.size() < max_idle_per_origin) {
            used->last_used = steady::now();
            idle.push_back(std::move(used));
        }
    } catch (const std::runtime_error& error) {
        result.failure = describe_failure(error);
    }
    co_return result;
}

task<std::string> client::probe(std::string url) {
    try {
        co_await connect_to(*state_, boost::urls::parse_uri(url).value(),
                            steady::now() + state_->options.timeout);
    } catch (const std::runtime_error& error) {
        co_return describe_failure(error);
    }
    co_return "";
}

}  // namespace countersign::http
