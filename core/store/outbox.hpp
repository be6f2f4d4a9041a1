#pragma once

#include "core/conversation/records.hpp"

namespace countersign::store {

class connection;

struct unmatched_status {
    bytes id_digest;
    send_state state = send_state::sent;
    std::string cause;
    countersign::consequence consequence = consequence::none;
    instant at;
};

row_id add_approval(connection& db, const approval& added);
approval load_approval(connection& db, row_id id);
std::optional<approval> approval_of_draft(connection& db, row_id draft_id);
// The latest that has reached the customer or still may.
std::optional<approval> last_reply(connection& db, row_id conversation_id);

void add_to_outbox(connection& db, const outbox_entry& added);
void update_outbox(connection& db, const outbox_entry& changed);
std::optional<outbox_entry> outbox_of_approval(connection& db, row_id approval_id);
std::optional<outbox_entry> outbox_of_message(connection& db, row_id message_id);
std::optional<outbox_entry> outbox_of_status(connection& db, const std::string& reference,
                                             const std::string& platform_id);
// Each customer's earliest queued message, if none of theirs is in flight; soonest due first.
std::vector<outbox_entry> next_to_send(connection& db, const std::string& channel, std::int64_t limit);
std::vector<outbox_entry> unfinished_sends(connection& db);
std::vector<outbox_entry> queued_sends(connection& db, row_id conversation_id);
bool has_unknown_send(connection& db, row_id conversation_id);
// Whether a message approved later on its channel has got at least as far as `sent` or `delivered`.
bool is_overtaken(connection& db, const outbox_entry& entry, send_state least);
std::optional<outbox_entry> latest_send(connection& db, row_id conversation_id);
std::optional<row_id> outbound_message_without_approval(connection& db);

void keep_unmatched_status(connection& db, const unmatched_status& status, instant forget_before);
std::vector<unmatched_status> take_unmatched_statuses(connection& db, const bytes& id_digest);

// Replies that have gone or may have since then.
std::int64_t count_replies(connection& db, row_id conversation_id, instant since, bool with_queued);

struct channel_pause {
    std::string channel;
    std::string cause;
    instant since;
    instant retry_at;
    bool shows_in_statuses = false;  // then an accepted send proves nothing
};

std::optional<channel_pause> find_pause(connection& db, const std::string& channel);
void save_pause(connection& db, const channel_pause& pause);
bool drop_pause(connection& db, const std::string& channel);

}  // namespace countersign::store
