#pragma once

#include <span>

#include "bridge/http/client.hpp"
#include "config/settings.hpp"
#include "core/sending/outbox.hpp"
#include "core/store/templates.hpp"

namespace countersign {

// What came of fetching a customer's file.
struct download {
    std::string failure;  // empty if the file is there
    bool may_retry = true;
    std::string mime_type;
    std::string sha256;  // hex, if the platform says
    bool account_fault = false;
    bool spares_replies = false;  // the fault is of downloads alone
};

constexpr std::size_t max_media_bytes = (100 << 20) + (1 << 20);
constexpr std::chrono::minutes media_timeout(5);

// One account on one platform.
class channel {
public:
    virtual ~channel() = default;

    // The platform's check of the callback URL.
    virtual result<std::string> handshake(const http::request& asked) const = 0;

    // Proves that the platform sent this, and gives what to store.
    virtual result<std::string> authenticate(http::request& posted) const = 0;

    // The body of the 200. It never varies, so it can never carry a reply.
    virtual std::string acknowledgement() const = 0;

    // Leaves nothing out: what it cannot read becomes an unreadable message.
    virtual inbound_batch split(const std::string& stored, instant received_at) const = 0;

    // Makes at most one call that can reach the customer. Runs on the sender's thread only.
    // `file` is the content of the approved attachment, if there is one.
    virtual task<send_outcome> send(const approved_message& approved, const std::string& file,
                                    http::client& client) = 0;

    // These three reach no customer, and run on that thread too.
    virtual task<download> fetch_media(std::string platform_id, std::filesystem::path save_to,
                                       http::client& client) = 0;
    virtual task<result<std::vector<message_template>>> list_templates(http::client& client) = 0;
    // Why the credentials do not work, or empty.
    virtual task<std::string> check_access(http::client& client) = 0;
};

struct channel_kind {
    std::span<const setting> settings;
    std::string_view type;
    channel_rules (*rules)(const section& own);
    // Throws input_error if a secret is missing.
    std::unique_ptr<channel> (*open)(const section& own, const countersign::settings& all);
};

using channel_map = std::map<std::string, std::unique_ptr<channel>, std::less<>>;

std::span<const channel_kind* const> channel_kinds();
const channel_kind& kind_of(const section& configured);
channel_map open_channels(const settings& all);

// The outcome of a send call that got no answer.
send_outcome outcome_of_silence(const http::reply& silent, std::string_view platform);

// A platform's Unix seconds, or `fallback` if they are missing or absurd.
instant platform_time(std::string_view seconds, instant fallback);

// Whether the URL is at the configured API's own origin, or is https at one of these domains.
bool is_platform_url(const std::string& url, const std::string& api_url,
                     std::span<const std::string_view> domains);

// Follows a few redirects, but only to such URLs.
task<download> download_from(http::client& client, http::call asked, std::string api_url,
                             std::span<const std::string_view> domains);

download download_outcome(const http::reply& answer);
// From the platform's refusal of a call, which it words as it would for a send.
download download_outcome(const send_outcome& refused);

// An upload reaches no customer, so whatever became of it, the message was not sent.
send_outcome outcome_of_upload(const send_outcome& failed);

}  // namespace countersign
