#include "core/store/outbox.hpp"

#include "core/store/connection.hpp"
#include "core/store/reports.hpp"

namespace countersign::store {

row_id add_approval(connection& db, const approval& added) {
    return db.insert("INSERT INTO approvals VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?)", added);
}

approval load_approval(connection& db, row_id id) {
    return db.one<approval>("SELECT * FROM approvals WHERE id = ?", id).value();
}

std::optional<approval> approval_of_draft(connection& db, row_id draft_id) {
    return db.one<approval>("SELECT * FROM approvals WHERE draft_id = ?", draft_id);
}

std::optional<approval> last_reply(connection& db, row_id conversation_id) {
    return db.one<approval>(
        "SELECT a.* FROM outbox o JOIN approvals a ON a.id = o.approval_id WHERE o.conversation_id = ? "
        "AND o.state NOT IN ('recalled', 'failed') ORDER BY o.approval_id DESC",
        conversation_id);
}

void add_to_outbox(connection& db, const outbox_entry& added) {
    db.run("INSERT INTO outbox VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", added);
}

void update_outbox(connection& db, const outbox_entry& changed) {
    db.run(
        // A platform's id can hold the phone number, so an erased message takes none.
        "UPDATE outbox SET state = ?6, due_at = ?7, attempts = ?8, cause = ?10, settled_by_person = ?11, "
        "retries = ?12, "
        "platform_id = (SELECT ?9 FROM messages WHERE id = ?2 AND fate <> 'erased') WHERE approval_id = ?1",
        changed);
    follow_send(db, changed);
}

std::optional<outbox_entry> outbox_of_approval(connection& db, row_id approval_id) {
    return db.one<outbox_entry>("SELECT * FROM outbox WHERE approval_id = ?", approval_id);
}

std::optional<outbox_entry> outbox_of_message(connection& db, row_id message_id) {
    return db.one<outbox_entry>("SELECT * FROM outbox WHERE message_id = ?", message_id);
}

std::optional<outbox_entry> outbox_of_status(connection& db, const std::string& reference,
                                             const std::string& platform_id) {
    return db.one<outbox_entry>(
        "SELECT * FROM outbox WHERE reference = ?1 UNION ALL SELECT * FROM outbox WHERE platform_id = ?2",
        reference, platform_id);
}

std::vector<outbox_entry> next_to_send(connection& db, const std::string& channel, std::int64_t limit) {
    return db.all<outbox_entry>(
        "SELECT * FROM outbox WHERE approval_id IN (SELECT min(approval_id) FROM outbox "
        "INDEXED BY outbox_unfinished WHERE state IN ('queued', 'sending') GROUP BY conversation_id) "
        "AND state = 'queued' AND channel = ? ORDER BY due_at LIMIT ?",
        channel, limit);
}

std::vector<outbox_entry> unfinished_sends(connection& db) {
    return db.all<outbox_entry>(
        "SELECT * FROM outbox INDEXED BY outbox_unfinished WHERE state IN ('queued', 'sending')");
}

std::vector<outbox_entry> queued_sends(connection& db, row_id conversation_id) {
    return db.all<outbox_entry>("SELECT * FROM outbox WHERE conversation_id = ? AND state = 'queued'",
                                conversation_id);
}

bool has_unknown_send(connection& db, row_id conversation_id) {
    return db
        .one<row_id>("SELECT approval_id FROM outbox WHERE conversation_id = ? AND state = 'unknown'",
                     conversation_id)
        .has_value();
}

bool is_overtaken(connection& db, const outbox_entry& entry, send_state least) {
    return db
        .one<row_id>(
            "SELECT approval_id FROM outbox WHERE approval_id > ? AND channel = ? AND state IN (?, "
            "'delivered', 'read')",
            entry.approval_id, entry.channel, least)
        .has_value();
}

std::optional<row_id> outbound_message_without_approval(connection& db) {
    return db.one<row_id>(
        "SELECT id FROM messages WHERE direction = 'out' AND kind NOT IN ('echo', 'history') AND id NOT IN "
        "(SELECT o.message_id FROM outbox o JOIN approvals a ON a.id = o.approval_id)");
}

void keep_unmatched_status(connection& db, const unmatched_status& status, instant forget_before) {
    db.run("DELETE FROM unmatched_statuses WHERE at < ?", forget_before);
    db.run("INSERT INTO unmatched_statuses VALUES (?, ?, ?, ?, ?)", status);
}

std::vector<unmatched_status> take_unmatched_statuses(connection& db, const bytes& id_digest) {
    return db.all<unmatched_status>("DELETE FROM unmatched_statuses WHERE id_digest = ? RETURNING *",
                                    id_digest);
}

std::optional<outbox_entry> latest_send(connection& db, row_id conversation_id) {
    return db.one<outbox_entry>("SELECT * FROM outbox WHERE conversation_id = ? ORDER BY approval_id DESC",
                                conversation_id);
}

std::int64_t count_replies(connection& db, row_id conversation_id, instant since, bool with_queued) {
    return db
        .one<std::int64_t>(
            "SELECT count(*) FROM outbox WHERE conversation_id = ? AND state NOT IN ('recalled', 'failed') "
            "AND iif(state = 'queued', ?, due_at >= ?)",
            conversation_id, with_queued, since)
        .value();
}

std::optional<channel_pause> find_pause(connection& db, const std::string& channel) {
    return db.one<channel_pause>("SELECT * FROM pauses WHERE channel = ?", channel);
}

void save_pause(connection& db, const channel_pause& pause) {
    db.run("INSERT OR REPLACE INTO pauses VALUES (?, ?, ?, ?, ?)", pause);
}

bool drop_pause(connection& db, const std::string& channel) {
    return db.run("DELETE FROM pauses WHERE channel = ?", channel) == 1;
}

}  // namespace countersign::store
