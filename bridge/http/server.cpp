#include "bridge/http/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/scope_exit.hpp>
#include <boost/url/parse.hpp>
#include <fstream>
#include <list>

#include "config/files.hpp"
#include "core/store/failure.hpp"

namespace countersign::http {
namespace {

namespace wire = boost::beast::http;
using tcp = asio::ip::tcp;
using steady = std::chrono::steady_clock;

constexpr std::uint32_t max_header_bytes = 16 << 10;
constexpr std::size_t read_size = 4 << 10;
constexpr std::chrono::seconds idle_timeout(75);
constexpr std::chrono::seconds linger_time(2);
constexpr std::chrono::milliseconds sweep_interval(250);

enum class phase { idle, reading, answering };

struct peer_connection {
    tcp::socket socket;
    http::phase phase = phase::idle;
    steady::time_point deadline = steady::time_point::max();
    steady::time_point since = steady::now();
    bool is_new = true;

    void enter(http::phase next, steady::duration allowed) {
        phase = next;
        since = steady::now();
        deadline = since + allowed;
    }

    void close() {
        boost::system::error_code ignored;
        std::ignore = socket.close(ignored);
    }
};

}  // namespace

struct server::state {
    server_options options;
    handler handle;
    tcp::acceptor acceptor;
    std::list<peer_connection> connections;
    bool draining = false;
};

namespace {

using shared_state = std::shared_ptr<server::state>;

std::optional<request> to_request(wire::request<wire::string_body> read, const std::string& peer) {
    const auto url = boost::urls::parse_origin_form(read.target());
    if (!url) {
        return std::nullopt;
    }
    request plain{
        .method = read.method_string(), .path = url->path(), .body = std::move(read.body()), .peer = peer};
    boost::urls::encoding_opts form_encoding;
    form_encoding.space_as_plus = true;
    for (const auto& parameter : url->encoded_params()) {
        plain.query.emplace(parameter.key.decode(form_encoding), parameter.value.decode(form_encoding));
    }
    plain.headers.reserve(12);
    for (const auto& field : read) {
        plain.headers.emplace_back(field.name_string(), field.value());
    }
    return plain;
}

std::string head_of(const response& answer, bool keep_alive) {
    auto head = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nX-Content-Type-Options: nosniff\r\nConnection: {}\r\n",
        answer.status, std::string_view(wire::obsolete_reason(wire::int_to_status(answer.status))),
        answer.content_type, keep_alive ? "keep-alive" : "close");
    if (answer.next_piece) {
        head += "Transfer-Encoding: chunked\r\n";
    } else if (answer.status != 304) {
        head += fmt::format("Content-Length: {}\r\n",
                            answer.file.empty() ? answer.body.size() : answer.file_length);
    }
    for (const auto& [name, value] : answer.headers) {
        head += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
    }
    return head + "\r\n";
}

task<response> answer_safely(const handler& handle, request& asked) {
    try {
        co_return co_await handle(asked);
    } catch (const problem_error& refused) {
        co_return problem_response(refused.cause);
    } catch (const std::exception& error) {
        spdlog::error("a request failed: {}", error.what());
        co_return store::is_storage_failure(std::current_exception())
            ? problem_response(503, "The database cannot be used now, so nothing was stored. Try again.")
            : problem_response(500, "The request failed. The server's log has the cause.");
    }
}

response refuse_unreadable(const boost::system::error_code& error, std::size_t body_limit) {
    if (error == wire::error::body_limit) {
        return problem_response(413, fmt::format("The body is over the limit of {} bytes.", body_limit));
    }
    if (error == wire::error::header_limit) {
        return problem_response(431,
                                fmt::format("The headers are over the limit of {} bytes.", max_header_bytes));
    }
    return problem_response(400, "Not a valid HTTP request: " + error.message() + ".");
}

// Closing with unread input resets the connection, and the client would never see why it was refused.
task<> linger(peer_connection& peer) {
    boost::system::error_code error;
    peer.enter(phase::idle, linger_time);
    std::ignore = peer.socket.shutdown(tcp::socket::shutdown_send, error);
    std::vector<char> discarded(read_size * 4);
    while (!error) {
        co_await peer.socket.async_read_some(asio::buffer(discarded),
                                             asio::redirect_error(asio::use_awaitable, error));
    }
}

template <class Stream>
task<boost::system::error_code> send_file(Stream& stream, peer_connection& peer, const response& answer,
                                          steady::duration allowed) {
    std::ifstream file(answer.file, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(answer.file_offset));
    std::vector<char> piece(64 << 10);
    boost::system::error_code error;
    for (auto left = answer.file_length; left > 0 && !error;) {
        const auto size = std::min<std::uint64_t>(left, piece.size());
        if (!file.read(piece.data(), static_cast<std::streamsize>(size))) {
            co_return asio::error::eof;
        }
        peer.enter(phase::answering, allowed);
        left -= co_await asio::async_write(stream, asio::buffer(piece, size),
                                           asio::redirect_error(asio::use_awaitable, error));
    }
    co_return error;
}

// At shutdown it stops short of the last chunk, so that the client knows that it was cut off.
template <class Stream>
task<boost::system::error_code> send_pieces(Stream& stream, server::state& owner, peer_connection& peer,
                                            const response& answer) {
    boost::system::error_code error;
    for (bool more = true; more && !error;) {
        peer.enter(phase::answering, std::chrono::hours(1));
        const auto piece = co_await answer.next_piece();
        more = piece.has_value();
        if (owner.draining) {
            co_return asio::error::shut_down;
        }
        if (piece != "") {
            peer.enter(phase::answering, owner.options.read_timeout);
            const auto chunk = fmt::format("{:x}\r\n{}\r\n", more ? piece->size() : 0, piece.value_or(""));
            co_await asio::async_write(stream, asio::buffer(chunk),
                                       asio::redirect_error(asio::use_awaitable, error));
        }
    }
    co_return error;
}

template <class Stream>
task<> serve_requests(server::state& owner, peer_connection& peer, Stream& stream) {
    boost::system::error_code error;
    auto token = asio::redirect_error(asio::use_awaitable, error);
    const auto address = peer.socket.remote_endpoint(error).address().to_string();
    boost::beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive && !error;) {
        if (buffer.size() == 0) {
            buffer.commit(co_await stream.async_read_some(buffer.prepare(read_size), token));
            if (error) {
                co_return;
            }
        }
        peer.enter(phase::reading, owner.options.read_timeout);
        wire::request_parser<wire::string_body> parser;
        parser.header_limit(max_header_bytes);
        parser.body_limit(std::max(owner.options.max_body_bytes, owner.options.max_upload_bytes));
        auto limit = owner.options.max_body_bytes;
        // Most requests arrive whole, and then need no trip through the event loop.
        while (!error && !parser.is_done()) {
            const bool had_header = parser.is_header_done();
            buffer.consume(parser.put(buffer.data(), error));
            if (!had_header && (parser.is_header_done() || error == wire::error::body_limit)) {
                const std::string_view target = parser.get().target();
                limit = owner.options.is_upload(target.substr(0, target.find('?')))
                            ? std::max(limit, owner.options.max_upload_bytes)
                            : limit;
                parser.body_limit(limit);
                if (!error && parser.content_length().value_or(0) > limit) {
                    error = wire::error::body_limit;
                }
            }
            if (!error && !had_header && !parser.is_done() &&
                boost::beast::iequals(parser.get()[wire::field::expect], "100-continue")) {
                co_await asio::async_write(
                    stream, asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), token);
            }
            if (error == wire::error::need_more || (!error && !parser.is_done() && buffer.size() == 0)) {
                if (buffer.size() > max_header_bytes) {
                    error = wire::error::header_limit;
                } else {
                    buffer.commit(co_await stream.async_read_some(buffer.prepare(read_size * 4), token));
                }
            }
        }
        const auto unreadable = error;
        if (unreadable && unreadable.category() != make_error_code(wire::error::need_more).category()) {
            co_return;
        }

        peer.enter(phase::answering, std::chrono::hours(1));
        keep_alive = !unreadable && parser.keep_alive();
        const bool head_only = parser.get().method() == wire::verb::head;
        response answer;
        if (unreadable) {
            answer = refuse_unreadable(unreadable, limit);
        } else if (auto asked = to_request(parser.release(), address)) {
            answer = co_await answer_safely(owner.handle, *asked);
        } else {
            answer = problem_response(400, "The path or query is not validly percent-encoded.");
        }
        if (answer.status == response::hang_up) {
            co_return;
        }
        owner.options.on_answer(answer.status, steady::now() - peer.since);
        peer.is_new = false;

        peer.enter(phase::answering, owner.options.read_timeout);
        keep_alive = keep_alive && !owner.draining;
        const auto head = head_of(answer, keep_alive);
        const std::array<asio::const_buffer, 2> parts{asio::buffer(head),
                                                      asio::buffer(answer.body, head_only ? 0 : SIZE_MAX)};
        co_await asio::async_write(stream, parts, token);
        if (!error && !head_only && !answer.file.empty()) {
            error = co_await send_file(stream, peer, answer, owner.options.read_timeout);
        } else if (!error && !head_only && answer.next_piece) {
            error = co_await send_pieces(stream, owner, peer, answer);
        }
        if (unreadable) {
            co_await linger(peer);
        }
        peer.enter(phase::idle, idle_timeout);
    }
}

task<> serve_connection(shared_state owner, std::list<peer_connection>::iterator peer) {
    BOOST_SCOPE_EXIT_ALL(&) { owner->connections.erase(peer); };
    boost::system::error_code error;
    std::ignore = peer->socket.set_option(tcp::no_delay(true), error);
    if (const auto tls = owner->options.tls) {
        asio::ssl::stream<tcp::socket&> stream(peer->socket, *tls);
        // Asio has OpenSSL allocate its buffers anew for every record.
        SSL_clear_mode(stream.native_handle(), SSL_MODE_RELEASE_BUFFERS);
        co_await stream.async_handshake(asio::ssl::stream_base::server,
                                        asio::redirect_error(asio::use_awaitable, error));
        if (!error) {
            co_await serve_requests(*owner, *peer, stream);
            peer->enter(phase::idle, linger_time);
            co_await stream.async_shutdown(asio::redirect_error(asio::use_awaitable, error));
        }
    } else {
        co_await serve_requests(*owner, *peer, peer->socket);
    }
}

// At the limit, the connection that has kept us waiting longest makes way for the new one.
bool make_room(server::state& owner) {
    peer_connection* slowest = nullptr;
    for (auto& peer : owner.connections) {
        if (peer.phase != phase::answering && peer.socket.is_open() &&
            (!slowest || peer.since < slowest->since)) {
            slowest = &peer;
        }
    }
    if (slowest) {
        slowest->close();
    }
    return slowest != nullptr;
}

task<> accept_connections(shared_state owner) {
    while (!owner->draining) {
        boost::system::error_code error;
        auto socket = co_await owner->acceptor.async_accept(asio::redirect_error(asio::use_awaitable, error));
        if (error) {
            if (!owner->draining) {
                spdlog::warn("cannot accept a connection: {}", error.message());
                make_room(*owner);
                co_await sleep_for(std::chrono::milliseconds(20));
            }
        } else if (owner->connections.size() < owner->options.max_connections || make_room(*owner)) {
            const auto peer = owner->connections.insert(owner->connections.end(), {std::move(socket)});
            peer->enter(phase::idle, owner->options.read_timeout);
            spawn(owner->acceptor.get_executor(), serve_connection(owner, peer), "connection");
        }
    }
}

// systemd keeps its own copy open, so that callers wait through a restart instead of being refused.
tcp::acceptor open_acceptor(const asio::any_io_executor& executor, const tcp::endpoint& wanted,
                            bool may_be_passed) {
    constexpr int passed = 3;
    const auto number_in = [](const char* name) {
        const auto* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
        return parse_integer(value ? value : "").value_or(0);
    };
    if (!may_be_passed || number_in("LISTEN_PID") != getpid() || number_in("LISTEN_FDS") == 0) {
        return {executor, wanted};
    }
    tcp::acceptor taken(executor, wanted.protocol(), passed);
    if (const auto bound = taken.local_endpoint(); bound != wanted) {
        throw input_error(fmt::format("systemd listens on {}:{}, but `webhooks.listen` differs",
                                      bound.address().to_string(), bound.port()));
    }
    return taken;
}

// One sweep is much cheaper than a timer for every read.
task<> enforce_deadlines(shared_state owner) {
    while (!owner->draining || !owner->connections.empty()) {
        co_await sleep_for(owner->draining ? sweep_interval / 10 : sweep_interval);
        const auto now = steady::now();
        for (auto& peer : owner->connections) {
            // A connection that has just been made is about to bring its request.
            const bool has_nothing_to_say =
                peer.phase == phase::idle && (!peer.is_new || now - peer.since > linger_time);
            if (peer.deadline <= now || (owner->draining && has_nothing_to_say)) {
                peer.close();
            }
        }
    }
}

}  // namespace

server::server(const asio::any_io_executor& executor, server_options options, handler handle) {
    const tcp::endpoint endpoint(asio::ip::make_address(options.address.host), options.address.port);
    try {
        auto acceptor = open_acceptor(executor, endpoint, options.takes_systemds_socket);
        state_ = std::make_shared<state>(std::move(options), std::move(handle), std::move(acceptor));
    } catch (const boost::system::system_error& error) {
        throw input_error(fmt::format("cannot listen on {}:{}: {}", endpoint.address().to_string(),
                                      endpoint.port(), error.code().message()));
    }
    spawn(executor, accept_connections(state_), "listener");
    spawn(executor, enforce_deadlines(state_), "listener");
    const auto bound = state_->acceptor.local_endpoint();
    url_ = fmt::format(fmt::runtime(bound.address().is_v6() ? "{}://[{}]:{}" : "{}://{}:{}"),
                       state_->options.tls ? "https" : "http", bound.address().to_string(), bound.port());
}

void server::replace_tls(tls_context next) {
    asio::post(state_->acceptor.get_executor(),
               [owner = state_, next = std::move(next)] { owner->options.tls = next; });
}

void server::drain() {
    asio::post(state_->acceptor.get_executor(), [owner = state_] {
        owner->draining = true;
        owner->acceptor.close();
    });
}

}  // namespace countersign::http
