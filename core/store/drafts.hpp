#pragma once

#include <functional>

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

row_id add_draft(connection& db, const draft& added);
std::optional<draft> find_draft(connection& db, row_id id);
std::optional<draft> pending_draft(connection& db, row_id conversation_id);
std::optional<instant> oldest_pending_draft_at(connection& db);
std::optional<draft_origin> pending_origin(connection& db, row_id conversation_id);
void reject_draft(connection& db, row_id id, const std::string& reason);
void set_draft_state(connection& db, row_id id, draft_state state);

void link_replacement(connection& db, row_id id, row_id replacement);
void mark_opened(connection& db, row_id id, instant now);
void mark_run(connection& db, row_id id, const std::string& run, std::int64_t elapsed_ms);

std::optional<draft> last_rejected_draft(connection& db, row_id conversation_id);
std::vector<draft> blocked_drafts(connection& db, row_id conversation_id);
std::vector<draft> recent_drafts(connection& db, row_id conversation_id);

// Those that no person wrote, newest first.
std::vector<draft> prepared_drafts(connection& db, row_id before, std::int64_t limit);

struct citation {
    row_id conversation_id = 0;
    std::string channel;
    std::string sources;
};
// Of each pending draft that no person wrote.
void each_prepared_citation(connection& db, const std::function<void(const citation&)>& visit);

struct draft_job {
    row_id id = 0;
    row_id conversation_id = 0;
    bool afresh = false;  // a person wants another draft from the model
};

void queue_draft_job(connection& db, row_id conversation_id, bool afresh);
std::vector<draft_job> oldest_draft_jobs(connection& db, std::int64_t limit);
bool is_draft_job_current(connection& db, row_id id);
// False if a newer job for the conversation has taken its place.
bool finish_draft_job(connection& db, row_id id);

}  // namespace countersign::store
