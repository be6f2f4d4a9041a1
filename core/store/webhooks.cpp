#include "core/store/webhooks.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void append_webhook(connection& db, const std::string& channel, instant now, const std::string& body) {
    db.run("INSERT INTO webhooks VALUES (NULL, ?, ?, ?)", channel, now, body);
}

std::vector<webhook> webhooks_after(connection& db, row_id after, std::size_t max_count,
                                    std::size_t max_bytes) {
    std::vector<webhook> found;
    std::size_t size = 0;
    db.each<webhook>(
        [&](webhook row) {
            size += row.body.size();
            found.push_back(std::move(row));
            return found.size() < max_count && size < max_bytes;
        },
        "SELECT * FROM webhooks WHERE id > ? ORDER BY id", after);
    return found;
}

void drop_webhooks_through(connection& db, row_id last) {
    db.run("DELETE FROM webhooks WHERE id <= ?", last);
}

bytes duplicate_key(connection& db) { return db.one<bytes>("SELECT duplicate_key FROM instance").value(); }

std::optional<sighting> mark_seen(connection& db, const bytes& key, sighting now) {
    if (db.run("INSERT OR IGNORE INTO seen_events VALUES (?, ?)", key, now) == 1) {
        return std::nullopt;
    }
    const auto before = db.one<sighting>("SELECT sighting FROM seen_events WHERE key = ?", key);
    if (now > before) {
        db.run("UPDATE seen_events SET sighting = ? WHERE key = ?", now, key);
    }
    return before;
}

void count_received(connection& db, std::int64_t messages) {
    db.run("UPDATE instance SET received = received + ?", messages);
}

// The backlog is only appended to and trimmed from the front, so its ends give its length.
intake_counts count_intake(connection& db) {
    return db
        .one<intake_counts>(
            "SELECT received, coalesce((SELECT max(id) FROM webhooks) - (SELECT min(id) FROM webhooks) + 1, "
            "0) "
            "+ (SELECT count(*) FROM draft_jobs) FROM instance")
        .value();
}

}  // namespace countersign::store
