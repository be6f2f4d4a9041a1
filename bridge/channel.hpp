#pragma once

#include "bridge/http/client.hpp"
#include "config/settings.hpp"
#include "core/sending/outbox.hpp"

namespace countersign {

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
    virtual task<send_outcome> send(const approved_message& approved, http::client& client) = 0;
};

struct channel_kind {
    std::span<const setting> settings;
    channel_rules rules;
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

}  // namespace countersign
