#pragma once

#include <functional>

#include "bridge/async.hpp"
#include "bridge/http/message.hpp"
#include "bridge/http/tls.hpp"
#include "config/values.hpp"

namespace countersign::http {

struct server_options {
    listen_address address;
    tls_context tls;
    std::size_t max_body_bytes = 1 << 20;
    std::size_t max_connections = 1024;
    std::chrono::seconds read_timeout{15};
    std::size_t max_upload_bytes = 0;
    bool (*is_upload)(std::string_view path) = [](std::string_view) { return false; };
    bool takes_systemds_socket = false;
    std::function<void(int status, std::chrono::duration<double> taken)> on_answer = [](int, auto) {};
};

// A `problem_error` from a handler becomes its response, and any other exception a 5xx.
using handler = std::function<task<response>(request&)>;

// One HTTP/1.1 listener, on an executor with one thread.
class server {
public:
    // Listens at once. Throws input_error if the
    // address cannot be used.
    server(const asio::any_io_executor& executor, server_options options, handler handle);

    const std::string& url() const { return url_; }

    // Both may be called from any thread.
    void replace_tls(tls_context next);
    // Stops accepting and closes idle connections. Requests under way are answered.
    void drain();

    struct state;

private:
    std::shared_ptr<state> state_;
    std::string url_;
};

}  // namespace countersign::http
