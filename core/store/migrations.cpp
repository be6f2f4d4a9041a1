#include "core/store/migrations.hpp"

#include <fmt/core.h>

#include <array>

#include "config/files.hpp"
#include "core/base/crypto.hpp"

namespace countersign::store {
namespace {

constexpr int application_id = 0x4353474e;  // "CSGN"

// Append only: a released migration never changes. Times are Unix milliseconds.
constexpr std::array migrations{R"(
CREATE TABLE instance (
    duplicate_key BLOB NOT NULL,
    received INTEGER NOT NULL,
    require_totp INTEGER NOT NULL,
    messages_indexed INTEGER NOT NULL,
    entries_indexed INTEGER NOT NULL,
    last_checkpoint INTEGER NOT NULL,
    restored_at INTEGER NOT NULL,
    search_purge TEXT NOT NULL
) STRICT;
INSERT INTO instance VALUES (randomblob(32), 0, 0, 0, 0, 0, 0, 'done');

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role TEXT NOT NULL,
    in_sales INTEGER NOT NULL,
    in_front_desk INTEGER NOT NULL,
    disabled INTEGER NOT NULL,
    has_totp INTEGER NOT NULL,
    oidc_subject TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    totp_secret BLOB NOT NULL,
    totp_pending BLOB NOT NULL,
    totp_step INTEGER NOT NULL
) STRICT;

CREATE TABLE recovery_codes (user_id INTEGER NOT NULL REFERENCES users, digest BLOB NOT NULL) STRICT;

CREATE TABLE credentials (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    kind TEXT NOT NULL,
    issued_by TEXT NOT NULL,
    label TEXT NOT NULL,
    read_only INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    ends_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    digest BLOB NOT NULL UNIQUE
) STRICT;

-- Acknowledged webhook bodies, each kept only until it is split.
CREATE TABLE webhooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that the pipeline can read ahead by it
    channel TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;

-- Keyed hashes of the platforms' ids. They hold nothing personal, so they can outlive an erasure.
CREATE TABLE seen_events (key BLOB PRIMARY KEY, sighting TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Salted hashes of those who have just unsubscribed, so that a late delivery cannot bring them back.
CREATE TABLE departures (at INTEGER NOT NULL, salt BLOB NOT NULL, digest BLOB NOT NULL) STRICT;
CREATE INDEX departures_by_age ON departures (at);

CREATE TABLE conversations (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    scope TEXT NOT NULL,
    phone TEXT NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    window_ends_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    topic TEXT NOT NULL,
    slots TEXT NOT NULL,
    follow_ups INTEGER NOT NULL,
    window_opened_at INTEGER NOT NULL,
    brief_window_opened_at INTEGER NOT NULL,
    opted_out TEXT NOT NULL,
    opt_out_chosen_at INTEGER NOT NULL,
    echoed_at INTEGER NOT NULL,
    heard_at INTEGER NOT NULL
) STRICT;
CREATE INDEX conversations_by_phone ON conversations (channel, scope, phone);
CREATE INDEX conversations_by_user_id ON conversations (channel, scope, user_id) WHERE user_id <> '';

-- Phone numbers and ids that a customer had before, for messages that arrive late.
CREATE TABLE former_ids (
    channel TEXT NOT NULL,
    scope TEXT NOT NULL,
    former_id TEXT NOT NULL,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    given_up_at INTEGER NOT NULL,
    PRIMARY KEY (channel, scope, former_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    direction TEXT NOT NULL,
    kind TEXT NOT NULL,
    type TEXT NOT NULL,
    text TEXT NOT NULL,
    detail TEXT NOT NULL,
    salt BLOB NOT NULL,
    at INTEGER NOT NULL,
    intent TEXT NOT NULL,
    language TEXT NOT NULL,
    grievance INTEGER NOT NULL,
    answer_ref TEXT NOT NULL,
    answer_text TEXT NOT NULL,
    team TEXT,
    open INTEGER NOT NULL,
    platform_id TEXT NOT NULL,
    about_id INTEGER,
    context TEXT NOT NULL,
    fate TEXT NOT NULL,
    supersedes TEXT NOT NULL
) STRICT;
-- One index serves both a conversation's history and its open questions.
CREATE INDEX messages_by_conversation ON messages (conversation_id, open);
-- The last two columns spare each row a step towards the table.
CREATE INDEX arrivals ON messages (intent, grievance, at, id, conversation_id, direction, kind)
WHERE direction = 'in' AND kind NOT IN ('event', 'history');
CREATE INDEX unanswered_questions ON messages (at, id, conversation_id)
WHERE intent = 'other' AND team = 'front_desk' AND answer_ref = '';

-- Files that customers sent, and that staff attached. Each is data/media/ID.
CREATE TABLE media (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    message_id INTEGER UNIQUE REFERENCES messages,
    channel TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    mime_type TEXT NOT NULL,
    filename TEXT NOT NULL,
    is_voice INTEGER NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL,
    state TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    cause TEXT NOT NULL
) STRICT;
CREATE INDEX media_by_conversation ON media (conversation_id);
CREATE INDEX media_to_handle ON media (due_at) WHERE state IN ('pending', 'erased');

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    parent_id INTEGER REFERENCES drafts,
    origin TEXT NOT NULL,
    text TEXT NOT NULL,
    salt BLOB NOT NULL,
    author_id INTEGER REFERENCES users,
    answers TEXT NOT NULL,
    answers_price INTEGER NOT NULL,
    sources TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    rejection TEXT NOT NULL,
    high_risk INTEGER NOT NULL,
    findings TEXT NOT NULL,
    run TEXT NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    replaced_by INTEGER,
    opened_at INTEGER,
    extras TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_pending_draft ON drafts (conversation_id) WHERE state = 'pending';
CREATE INDEX drafts_by_conversation ON drafts (conversation_id);
CREATE INDEX blocked_drafts ON drafts (conversation_id) WHERE state = 'blocked';
CREATE INDEX blocked_by_time ON drafts (created_at) WHERE state = 'blocked';
CREATE TRIGGER drafts_never_change BEFORE UPDATE OF origin, text, salt, answers, extras ON drafts
WHEN NOT (NEW.text = '' AND NEW.extras = '' AND length(NEW.salt) = 0)  -- an erasure
BEGIN SELECT RAISE(ABORT, 'a draft never changes'); END;
CREATE TRIGGER blocked_drafts_stay_blocked BEFORE UPDATE OF state ON drafts WHEN OLD.state = 'blocked'
BEGIN SELECT RAISE(ABORT, 'a blocked draft stays blocked'); END;

-- Conversations whose draft needs work off the writer's thread. Asking again gives the job a new id.
CREATE TABLE draft_jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL UNIQUE REFERENCES conversations,
    afresh INTEGER NOT NULL
) STRICT;

CREATE TABLE escalations (
    id INTEGER PRIMARY KEY,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    team TEXT NOT NULL,
    reason TEXT NOT NULL,
    assignee_id INTEGER REFERENCES users,
    opened_at INTEGER NOT NULL,
    claimed_at INTEGER,
    first_reply_at INTEGER,
    ends_at INTEGER,
    remind_at INTEGER,
    channel TEXT NOT NULL,
    asked_at INTEGER NOT NULL  -- long before it opened, if the webhook came late
) STRICT;
CREATE INDEX escalations_by_time ON escalations (opened_at);
CREATE INDEX escalations_by_conversation ON escalations (conversation_id);
CREATE INDEX escalations_to_remind ON escalations (remind_at) WHERE remind_at IS NOT NULL;

-- Each conversation's queues, as bits, in the order in which the inbox shows them.
CREATE TABLE worklist (
    place INTEGER PRIMARY KEY,
    conversation_id INTEGER NOT NULL UNIQUE,
    queues INTEGER NOT NULL,
    waiting_since INTEGER,
    assignee_id INTEGER NOT NULL
) STRICT;
CREATE INDEX rare_work ON worklist (place) WHERE queues & 49;
CREATE TABLE queue_sizes (
    queues INTEGER NOT NULL,
    assignee_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (queues, assignee_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    author_id INTEGER NOT NULL REFERENCES users,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX notes_by_conversation ON notes (conversation_id);

CREATE TABLE tags (
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    tag TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (conversation_id, tag)
) STRICT, WITHOUT ROWID;

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER REFERENCES conversations,
    author_id INTEGER NOT NULL REFERENCES users,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- By message id. The terms are folded and spaced before they come here.
CREATE VIRTUAL TABLE message_search USING fts5(terms, tokenize = ascii, columnsize = 0);
-- We merge a little with each batch. Left to itself, FTS5 saves that up and then holds the writer for 40 ms.
INSERT INTO message_search (message_search, rank) VALUES ('automerge', 0);

-- AUTOINCREMENT remembers the last number used, which exposes entries cut from the end.
CREATE TABLE audit (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    entry TEXT NOT NULL,
    hash BLOB NOT NULL
) STRICT;
CREATE TRIGGER audit_never_changes BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
CREATE TRIGGER audit_never_shrinks BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;

-- The auditor's filters. By entry number; it holds no text of its own.
CREATE VIRTUAL TABLE audit_search USING fts5(
    terms, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
);
INSERT INTO audit_search (audit_search, rank) VALUES ('automerge', 0);
-- The entries of each ten minutes, by the beginning of their time's text.
CREATE TABLE audit_spans (
    start TEXT PRIMARY KEY,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE settings_seen (key TEXT PRIMARY KEY, fingerprint BLOB NOT NULL) STRICT;

CREATE TABLE holds (
    conversation_id INTEGER PRIMARY KEY REFERENCES conversations,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    erasure_waits TEXT NOT NULL,
    asked_at INTEGER NOT NULL
) STRICT;

CREATE TABLE approvals (
    id INTEGER PRIMARY KEY,
    draft_id INTEGER NOT NULL UNIQUE REFERENCES drafts,
    user_id INTEGER NOT NULL REFERENCES users,
    credential_id INTEGER NOT NULL REFERENCES credentials,
    phone TEXT NOT NULL,
    recipient_user_id TEXT NOT NULL,
    digest BLOB NOT NULL,
    for_sales INTEGER NOT NULL,
    at INTEGER NOT NULL,
    audit_seq INTEGER NOT NULL REFERENCES audit
) STRICT;
CREATE TRIGGER approval_needs_a_person BEFORE INSERT ON approvals
WHEN NOT EXISTS (SELECT 1 FROM users WHERE id = NEW.user_id AND role IN ('operator', 'admin') AND NOT disabled)
BEGIN SELECT RAISE(ABORT, 'only an operator or an admin can approve'); END;

CREATE TABLE outbox (
    approval_id INTEGER PRIMARY KEY REFERENCES approvals,
    message_id INTEGER NOT NULL UNIQUE REFERENCES messages,
    conversation_id INTEGER NOT NULL REFERENCES conversations,
    channel TEXT NOT NULL,
    reference TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    platform_id TEXT,
    cause TEXT NOT NULL,
    settled_by_person INTEGER NOT NULL DEFAULT 0,
    retries INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX outbox_by_platform_id ON outbox (platform_id);
CREATE INDEX outbox_by_conversation ON outbox (conversation_id);
CREATE INDEX outbox_unfinished ON outbox (conversation_id) WHERE state IN ('queued', 'sending');
-- Foreign keys are off in other programs' connections; a trigger binds them too.
CREATE TRIGGER outbox_needs_an_approval AFTER INSERT ON outbox
WHEN NOT EXISTS (SELECT 1 FROM approvals WHERE id = NEW.approval_id)
BEGIN SELECT RAISE(ABORT, 'an outbox row needs its approval'); END;
CREATE TRIGGER sent_stays_sent BEFORE UPDATE OF state ON outbox
WHEN NEW.state IN ('queued', 'sending') AND OLD.state NOT IN ('queued', 'sending')
BEGIN SELECT RAISE(ABORT, 'a message is never queued again'); END;

-- Statuses that named no message of ours when they came. One can beat the response to its send.
CREATE TABLE unmatched_statuses (
    id_digest BLOB NOT NULL,
    state TEXT NOT NULL,
    cause TEXT NOT NULL,
    consequence TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX unmatched_statuses_by_id ON unmatched_statuses (id_digest);
CREATE INDEX unmatched_statuses_by_age ON unmatched_statuses (at);

-- Channels whose queue waits because the account needs fixing.
CREATE TABLE pauses (
    channel TEXT PRIMARY KEY,
    cause TEXT NOT NULL,
    since INTEGER NOT NULL,
    retry_at INTEGER NOT NULL,
    shows_in_statuses INTEGER NOT NULL
) STRICT;

CREATE TABLE templates (
    channel TEXT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    status TEXT NOT NULL,
    category TEXT NOT NULL,
    components TEXT NOT NULL,
    status_at INTEGER NOT NULL,
    PRIMARY KEY (channel, name, language)
) STRICT;

-- Every rate ever set. A name's newest row is its current rate, and an empty value retires it.
CREATE TABLE rates (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    unit TEXT NOT NULL,
    set_by INTEGER NOT NULL REFERENCES users,
    set_at INTEGER NOT NULL
) STRICT;
CREATE INDEX rates_by_name ON rates (name);

-- Staff alerts not yet delivered. The customer's words are looked up at sending, not kept here.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target TEXT NOT NULL,
    kind TEXT NOT NULL,
    conversation_id INTEGER REFERENCES conversations,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX alerts_by_target ON alerts (target);

-- When each recurring chore was last done.
CREATE TABLE chores (name TEXT PRIMARY KEY, done_at INTEGER NOT NULL) STRICT;

CREATE TABLE corrections (
    message_id INTEGER PRIMARY KEY REFERENCES messages,
    intent TEXT NOT NULL
) STRICT;

-- The router's model as this shop retrained it: at most one row.
CREATE TABLE router (
    base BLOB NOT NULL,
    tried BLOB NOT NULL,
    refusal TEXT NOT NULL,
    weights BLOB NOT NULL
) STRICT;

-- A person vouched for the knowledge entry whose content has this digest.
CREATE TABLE confirmations (
    digest TEXT PRIMARY KEY,
    confirmed_by TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- Every figure-bearing text that the knowledge has held, each as a list of one source.
CREATE TABLE knowledge_history (digest BLOB PRIMARY KEY, source TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The measures of each approved reply that was not recalled. `outcome` is -1 if it failed, 1 once delivered.
CREATE TABLE replies (
    at INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    for_sales INTEGER NOT NULL,
    length INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    waited INTEGER NOT NULL,
    waited_open INTEGER NOT NULL,
    channel TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    is_template INTEGER NOT NULL,
    outcome INTEGER NOT NULL,
    PRIMARY KEY (at, message_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX replies_by_author ON replies (channel, user_id, for_sales, at, length, changed, waited, waited_open, outcome);

CREATE TABLE wrong_promises (
    message_id INTEGER PRIMARY KEY REFERENCES messages,
    cause TEXT NOT NULL,
    note TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE model_use (
    at INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    channel TEXT NOT NULL,
    calls INTEGER NOT NULL,
    requests INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    timeouts INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (at, purpose, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE embeddings (key BLOB PRIMARY KEY, vector BLOB NOT NULL) STRICT;
)"};

int schema_version(SQLite::Database& database) { return database.execAndGet("PRAGMA user_version"); }

}  // namespace

void refuse_unknown_schema(SQLite::Database& database) {
    const auto version = schema_version(database);
    if (version > std::ssize(migrations)) {
        throw input_error(fmt::format(
            "{}: written by a newer Countersign (schema version {}; this one knows up to {}). Nothing was "
            "changed. Upgrade Countersign to open it",
            database.getFilename(), version, migrations.size()));
    }
    if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() > 0 &&
        database.execAndGet("PRAGMA application_id").getInt() != application_id) {
        throw input_error(fmt::format("{}: not a Countersign database", database.getFilename()));
    }
}

void migrate(SQLite::Database& database) {
    while (schema_version(database) < std::ssize(migrations)) {
        database.exec("BEGIN IMMEDIATE");
        // Another process may have got here first.
        if (const auto version = schema_version(database); version < std::ssize(migrations)) {
            database.exec(migrations.at(version));
            database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                      version + 1));
        }
        database.exec("COMMIT");
    }
}

}  // namespace countersign::store
