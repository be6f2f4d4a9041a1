#include "core/store/search_purge.hpp"

#include "core/store/connection.hpp"
#include "core/store/search.hpp"

namespace countersign::store {
namespace {

std::uint64_t take_varint(bytes::const_iterator& at, const bytes& record) {
    std::uint64_t value = 0;
    for (bool more = true; more && at != record.end(); ++at) {
        value = value << 7U | (*at & 0x7fU);
        more = *at >= 0x80;
    }
    return value;
}

// In Debian 12's SQLite each full merge leaves two more empty levels, and at 2,000 FTS5 calls its own index
// corrupt. Its one remedy, a rebuild, would stop all writing for seconds. The layout is that of "Structure
// Record Format" in FTS5's manual.
void drop_surplus_levels(connection& db) {
    constexpr std::ptrdiff_t cookie_bytes = 4;
    constexpr std::uint64_t levels_always_kept = 16;
    constexpr std::uint64_t numbers_per_segment = 3;
    const auto record = db.one<bytes>("SELECT block FROM message_search_data WHERE id = 10").value();
    auto at = record.begin() + std::min(cookie_bytes, std::ssize(record));
    bytes shorter(record.begin(), at);
    const auto copy_numbers = [&](bytes::const_iterator from, std::uint64_t count) {
        for (; count > 0 && at != record.end(); --count) {
            take_varint(at, record);
        }
        shorter.insert(shorter.end(), from, at);
    };
    const auto levels = take_varint(at, record);
    copy_numbers(at, 2);  // how many segments, and how many pages were ever written
    unsigned kept = 0;
    for (std::uint64_t level = 0; at != record.end(); ++level) {
        const auto begin = at;
        take_varint(at, record);  // how many of its segments are being merged
        if (const auto segments = take_varint(at, record); segments > 0 || level < levels_always_kept) {
            copy_numbers(begin, segments * numbers_per_segment);
            ++kept;
        }
    }
    if (kept < levels && kept < 0x80) {
        shorter.insert(shorter.begin() + cookie_bytes, static_cast<unsigned char>(kept));
        db.run("UPDATE message_search_data SET block = ? WHERE id = 10", shorter);
    }
}

// False once there was nothing left to merge.
bool merge_some(connection& db, bool starting) {
    constexpr std::int64_t pages = 200;
    const auto changes = [&] { return db.one<std::int64_t>("SELECT total_changes()").value(); };
    const auto merge_levels_of = [&](std::int64_t segments) {
        db.run("INSERT INTO message_search (message_search, rank) VALUES ('usermerge', ?)", segments);
    };
    // At the usual four, FTS5 would pick two or three new segments first, find them too few, and do nothing.
    merge_levels_of(2);
    // Its protocol: a negative number starts a full merge, and under two changes mean that it is done.
    const auto before = changes();
    merge_message_index(db, starting ? -pages : pages);
    const bool merged = changes() - before >= 2;
    merge_levels_of(4);
    return merged;
}

// Only the first step starts over, so that a run of erasures cannot hold the caller for ever.
bool purge_some(connection& db, bool is_first_step) {
    if (db.one<std::string>("SELECT search_purge FROM instance") == "done") {
        return false;
    }
    const bool starting =
        is_first_step && db.run("UPDATE instance SET search_purge = 'begun' WHERE search_purge = 'due'") > 0;
    if (starting) {
        drop_surplus_levels(db);
    }
    if (merge_some(db, starting)) {
        return true;
    }
    db.run("UPDATE instance SET search_purge = 'done' WHERE search_purge = 'begun'");
    return false;
}

}  // namespace

void drop_from_search(connection& db, row_id message_id) {
    if (db.run("DELETE FROM message_search WHERE rowid = ?", message_id) > 0) {
        db.run("UPDATE instance SET search_purge = 'due'");
    }
}

void purge_search_index(connection& db) {
    for (bool first = true; db.transact([&](connection&) { return purge_some(db, first); });) {
        first = false;
    }
}

}  // namespace countersign::store
