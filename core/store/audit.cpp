#include "core/store/audit.hpp"

#include "core/store/connection.hpp"
#include "core/store/search.hpp"

namespace countersign::store {

audit_head read_audit_head(connection& db) {
    return db
        .one<audit_head>(
            "SELECT (SELECT seq FROM sqlite_sequence WHERE name = 'audit'), "
            "(SELECT hash FROM audit ORDER BY seq DESC LIMIT 1)")
        .value();
}

void append_audit(connection& db, const audit_row& row) { db.run("INSERT INTO audit VALUES (?, ?, ?)", row); }

std::optional<audit_row> find_audit_entry(connection& db, row_id seq) {
    return db.one<audit_row>("SELECT * FROM audit WHERE seq = ?", seq);
}

void each_audit_entry(connection& db, row_id after, const entry_visitor& visit) {
    // From the start means from below it too, where a stray entry could hide.
    db.each<audit_row>(visit, "SELECT * FROM audit WHERE seq >= ? ORDER BY seq",
                       after == 0 ? INT64_MIN : after + 1);
}

void mark_last_checkpoint(connection& db, row_id seq) {
    db.run("UPDATE instance SET last_checkpoint = ?", seq);
}

std::optional<audit_row> find_last_checkpoint(connection& db) {
    return db.one<audit_row>("SELECT * FROM audit WHERE seq = (SELECT last_checkpoint FROM instance)");
}

row_id entries_indexed(connection& db) {
    return db.one<row_id>("SELECT entries_indexed FROM instance").value();
}

void add_to_audit_index(connection& db, const std::vector<indexed_entry>& entries) {
    constexpr std::size_t ten_minutes = std::string_view("2027-01-02T03:0").size();
    std::map<std::string, entry_range> spans;
    std::size_t bytes_added = 0;
    for (const auto& [seq, terms, at] : entries) {
        db.run("INSERT INTO audit_search (rowid, terms) VALUES (?, ?)", seq, terms);
        bytes_added += terms.size();
        spans.try_emplace(at.substr(0, ten_minutes), seq).first->second.last = seq;
    }
    for (const auto& [start, range] : spans) {
        db.run("INSERT INTO audit_spans VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET last_seq = ?3", start,
               range);
    }
    if (!entries.empty()) {
        db.run("UPDATE instance SET entries_indexed = ?", entries.back().seq);
        db.run("INSERT INTO audit_search (audit_search, rank) VALUES ('merge', ?)",
               pages_to_merge(bytes_added));
    }
}

void each_indexed_entry(connection& db, const std::string& expression, row_id after, row_id before,
                        const entry_visitor& visit) {
    if (expression.empty()) {
        db.each<audit_row>(visit, "SELECT * FROM audit WHERE seq > ? AND seq < ? ORDER BY seq DESC", after,
                           before);
    } else {
        db.each<audit_row>(visit,
                           "SELECT a.* FROM audit_search s CROSS JOIN audit a ON a.seq = s.rowid WHERE "
                           "audit_search MATCH ? AND s.rowid > ? AND s.rowid < ? ORDER BY s.rowid DESC",
                           expression, after, before);
    }
}

entry_range entries_between(connection& db, const std::string& from, const std::string& until) {
    return db
        .one<entry_range>(
            "SELECT min(first_seq), max(last_seq) FROM audit_spans WHERE start >= substr(?, 1, 15) AND start "
            "|| '0:00.000Z' < ?2 AND start <= ?2",
            from, until)
        .value();
}

row_counts count_rows(connection& db) {
    return db
        .one<row_counts>(R"(
        SELECT m.rows, d.rows, d.rejected, m.blank + d.blank,
            max((SELECT count(*) FROM approvals), (SELECT count(*) FROM outbox), d.approved),
            (SELECT sum(attempts) FROM outbox), (SELECT count(*) FROM rates), (SELECT count(*) FROM credentials)
        FROM (SELECT count(*) AS rows, total(fate = 'erased') AS blank FROM messages) m,
            (SELECT count(*) AS rows, total(length(salt) = 0) AS blank, total(state = 'rejected') AS rejected,
                total(state = 'approved') AS approved FROM drafts) d)")
        .value();
}

std::map<std::string, bytes> settings_seen(connection& db) {
    struct row {
        std::string key;
        bytes fingerprint;
    };
    std::map<std::string, bytes> seen;
    for (auto& [key, fingerprint] : db.all<row>("SELECT * FROM settings_seen")) {
        seen.emplace(std::move(key), std::move(fingerprint));
    }
    return seen;
}

void replace_settings_seen(connection& db, const std::map<std::string, bytes>& fingerprints) {
    db.run("DELETE FROM settings_seen");
    for (const auto& [key, fingerprint] : fingerprints) {
        db.run("INSERT INTO settings_seen VALUES (?, ?)", key, fingerprint);
    }
}

std::optional<instant> restored_at(connection& db) {
    return db.one<instant>("SELECT restored_at FROM instance WHERE restored_at > 0");
}

void mark_restored(connection& db, instant now) { db.run("UPDATE instance SET restored_at = ?", now); }

}  // namespace countersign::store
