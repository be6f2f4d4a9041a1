#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

struct webhook {
    row_id id = 0;
    std::string channel;
    instant received_at;
    std::string body;
};

struct intake_counts {
    std::int64_t received = 0;
    std::int64_t backlog = 0;
};

void append_webhook(connection& db, const std::string& channel, instant now, const std::string& body);
// At least one if any wait, whatever its size.
std::vector<webhook> webhooks_after(connection& db, row_id after, std::size_t max_count,
                                    std::size_t max_bytes);
void drop_webhooks_through(connection& db, row_id last);

bytes duplicate_key(connection& db);
// Keeps the fullest sighting of each key, and gives the one that was there before.
std::optional<sighting> mark_seen(connection& db, const bytes& key, sighting now);

void count_received(connection& db, std::int64_t messages);
intake_counts count_intake(connection& db);

}  // namespace countersign::store
