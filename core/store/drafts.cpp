#include "core/store/drafts.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

row_id add_draft(connection& db, const draft& added) {
    return db.insert(
        "INSERT INTO drafts VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        added);
}

std::optional<draft> find_draft(connection& db, row_id id) {
    return db.one<draft>("SELECT * FROM drafts WHERE id = ?", id);
}

std::optional<draft> pending_draft(connection& db, row_id conversation_id) {
    return db.one<draft>("SELECT * FROM drafts WHERE conversation_id = ? AND state = 'pending'",
                         conversation_id);
}

std::optional<instant> oldest_pending_draft_at(connection& db) {
    return db.one<instant>(
        "SELECT created_at FROM drafts WHERE id = (SELECT min(id) FROM drafts INDEXED BY one_pending_draft "
        "WHERE state = 'pending')");
}

std::optional<draft_origin> pending_origin(connection& db, row_id conversation_id) {
    return db.one<draft_origin>("SELECT origin FROM drafts WHERE conversation_id = ? AND state = 'pending'",
                                conversation_id);
}

void reject_draft(connection& db, row_id id, const std::string& reason) {
    db.run("UPDATE drafts SET state = 'rejected', rejection = ? WHERE id = ?", reason, id);
}

void set_draft_state(connection& db, row_id id, draft_state state) {
    db.run("UPDATE drafts SET state = ? WHERE id = ?", state, id);
}

void link_replacement(connection& db, row_id id, row_id replacement) {
    db.run("UPDATE drafts SET replaced_by = ? WHERE id = ?", replacement, id);
}

void mark_opened(connection& db, row_id id, instant now) {
    db.run("UPDATE drafts SET opened_at = coalesce(opened_at, ?) WHERE id = ?", now, id);
}

std::optional<draft> last_rejected_draft(connection& db, row_id conversation_id) {
    return db.one<draft>(
        "SELECT * FROM drafts WHERE id IN (SELECT id FROM drafts WHERE conversation_id = ? ORDER BY id DESC "
        "LIMIT 50) AND state = 'rejected' ORDER BY id DESC",
        conversation_id);
}

std::vector<draft> blocked_drafts(connection& db, row_id conversation_id) {
    return db.all<draft>(
        "SELECT * FROM drafts WHERE conversation_id = ? AND state = 'blocked' ORDER BY id DESC LIMIT 10",
        conversation_id);
}

std::vector<draft> recent_drafts(connection& db, row_id conversation_id) {
    return db.all<draft>("SELECT * FROM drafts WHERE conversation_id = ? ORDER BY id DESC LIMIT 20",
                         conversation_id);
}

void each_prepared_citation(connection& db, const std::function<void(const citation&)>& visit) {
    db.each<citation>([&](const citation& one) { return visit(one), true; }, R"(
        SELECT conversation_id, (SELECT channel FROM conversations WHERE id = conversation_id), sources
        FROM drafts INDEXED BY one_pending_draft WHERE state = 'pending' AND origin <> 'person' AND sources <> '[]')");
}

std::vector<draft> prepared_drafts(connection& db, row_id before, std::int64_t limit) {
    return db.all<draft>("SELECT * FROM drafts WHERE origin <> 'person' AND id < ? ORDER BY id DESC LIMIT ?",
                         before, limit);
}

void queue_draft_job(connection& db, row_id conversation_id, bool afresh) {
    db.run("INSERT OR REPLACE INTO draft_jobs VALUES (NULL, ?, ?)", conversation_id, afresh);
}

std::vector<draft_job> oldest_draft_jobs(connection& db, std::int64_t limit) {
    return db.all<draft_job>("SELECT * FROM draft_jobs ORDER BY id LIMIT ?", limit);
}

bool finish_draft_job(connection& db, row_id id) {
    return db.run("DELETE FROM draft_jobs WHERE id = ?", id) == 1;
}

void mark_run(connection& db, row_id id, const std::string& run, std::int64_t elapsed_ms) {
    db.run("UPDATE drafts SET run = ?, elapsed_ms = ? WHERE id = ?", run, elapsed_ms, id);
}

bool is_draft_job_current(connection& db, row_id id) {
    return db.one<row_id>("SELECT id FROM draft_jobs WHERE id = ?", id).has_value();
}

}  // namespace countersign::store
