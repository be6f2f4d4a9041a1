#pragma once

#include "core/conversation/records.hpp"

// What a channel makes of a webhook, in terms that no platform owns.
namespace countersign {

// The type of a signed webhook that a key in the settings failed to open. Each start tries it again.
inline const std::string sealed_type = "sealed";

inline const std::string revoke_type = "revoke";
inline const std::string transcript_type = "transcript";

// What a message lets the business send.
enum class opening { window, brief_window, nothing };

// What it does besides being shown.
enum class effect {
    none,
    replaces,
    revokes,
    changes_identity,
    stops_marketing,
    resumes_marketing,
    unsubscribes
};

struct inbound_file {
    std::string platform_id;
    std::string mime_type;
    std::string filename;
    std::string sha256;  // hex, if the platform gave one
    bool is_voice = false;
};

struct inbound_message {
    std::string channel;
    std::string scope;
    std::string phone;
    std::string user_id;
    std::string name;
    std::string unique_id;  // the same on every delivery of this message, and on no other
    message_kind kind = message_kind::unreadable;
    std::string type;
    std::string text;
    std::string detail;
    instant sent_at;
    std::string words;  // what to route on, if not `text` itself
    std::string context;
    std::optional<inbound_file> file;  // then the text is its caption
    countersign::direction direction = direction::in;
    opening opens = opening::nothing;
    countersign::effect effect = effect::none;
    std::string platform_id;
    std::string about;        // the platform id of the message that it quotes, replaces or revokes
    std::string other_phone;  // the same number in the country's other spelling
    std::string new_phone;
    std::string new_user_id;
    countersign::sighting sighting = sighting::live;
    bool on_standby = false;  // another responder's to answer, but it opens the window and a stop binds
    bool is_tapped = false;   // a button or a list's row, so it answers something
    std::string unseals;      // the platform id of the sealed copy that it was read from
};

struct delivery_status {
    std::string platform_id;
    std::string reference;
    send_state state = send_state::sent;
    std::string cause;
    countersign::consequence consequence = consequence::none;
};

struct template_status {
    std::string channel;
    std::string name;
    std::string language;
    std::string status;
    instant at;
};

struct inbound_batch {
    std::vector<inbound_message> messages;
    std::vector<delivery_status> statuses;
    std::vector<template_status> templates;
};

// Signed content with no customer to file it under, kept whole.
inbound_message from_platform(const std::string& channel, message_kind kind, std::string summary,
                              std::string_view content, instant received_at);

}  // namespace countersign
