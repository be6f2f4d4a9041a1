#pragma once

#include "bridge/async.hpp"
#include "bridge/http/message.hpp"
#include "bridge/http/tls.hpp"
#include "config/settings.hpp"

namespace countersign::http {

struct call {
    std::string method = "POST";
    std::string url;
    header_list headers;
    std::string body;
    std::string content_type = "application/json; charset=utf-8";
    std::optional<std::chrono::milliseconds> timeout;  // for the whole call; the client's own if unset
    std::size_t max_reply_bytes = 1 << 20;
    std::filesystem::path save_to;  // the body of a 200 goes here, a piece at a time
};

// A request that was never written can be repeated safely. One written but unanswered cannot.
enum class progress { not_sent, unanswered, answered };

struct reply {
    http::progress progress = progress::not_sent;
    std::string failure;  // never holds the URL, which can carry a secret
    int status = 0;
    header_list headers;
    std::string body;
};

struct client_options {
    std::chrono::milliseconds timeout{15'000};
    std::filesystem::path extra_authorities;
    std::string proxy;  // an HTTP proxy, for https calls

    static client_options from(const section& general);
};

// Keeps connections for reuse. It never repeats a request and never follows a redirect. For one thread.
class client {
public:
    explicit client(client_options options);
    ~client();

    task<reply> fetch(call asked);

    // Connects and checks the certificate, but sends no request. Gives the failure, or empty.
    task<std::string> probe(std::string url);

    struct state;

private:
    std::unique_ptr<state> state_;
};

}  // namespace countersign::http
