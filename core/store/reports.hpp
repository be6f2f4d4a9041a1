#pragma once

#include <functional>

#include "core/conversation/records.hpp"

// What reports read. Figures are worked out as each reply is approved, so that a report is one narrow scan.
namespace countersign {

BOOST_DEFINE_ENUM_CLASS(promise_cause, outdated_knowledge, wrong_knowledge, model, staff, other)

// Each member that is set narrows it.
struct report_filter {
    instant from;
    instant before;
    std::string channel;
    std::optional<countersign::team> team;
    std::optional<row_id> user_id;
};

struct reply_measures {
    instant at;
    row_id user_id = 0;
    bool for_sales = false;
    std::int64_t length = 0;   // of the longer of the prepared text and the sent one; 0 if none was prepared
    std::int64_t changed = 0;  // characters, by edit distance
    std::int64_t waited = -1;  // seconds since the first question that it answers; -1 if it answers none
    std::int64_t waited_open = 0;  // those of them within business hours
    std::string channel;
};

struct wrong_promise {
    row_id message_id = 0;
    promise_cause cause = promise_cause::other;
    std::string note;
    row_id user_id = 0;
    instant at;
};

BOOST_DEFINE_ENUM_CLASS(model_purpose, reply, trial, copy, digest, wording)

struct model_use {
    std::int64_t calls = 0;
    std::int64_t requests = 0;  // for a draft, whether the cache or a call met it
    std::int64_t cached = 0;
    std::int64_t timeouts = 0;
    std::int64_t failures = 0;
};

namespace store {

class connection;

struct reply_row {
    reply_measures measures;
    row_id message_id = 0;
    std::string source;  // the `ref` of the first that the prepared draft cited
    bool is_template = false;
};

void add_reply(connection& db, const reply_row& added);
// A recalled one no longer counts, and a failed one answered nobody.
void follow_send(connection& db, const outbox_entry& entry);
// Those of one channel, person and team come together.
void each_reply(connection& db, const report_filter& wanted,
                const std::function<void(const reply_measures&)>& visit);

void save_wrong_promise(connection& db, const wrong_promise& flagged);
bool drop_wrong_promise(connection& db, row_id message_id);
std::optional<wrong_promise> find_wrong_promise(connection& db, row_id message_id);

struct flagged_reply {
    wrong_promise flag;
    reply_measures measures;
};
std::vector<flagged_reply> flagged_replies(connection& db, const report_filter& wanted);

struct escalation_measures {
    instant opened_at;
    std::string reason;
    row_id assignee_id = 0;
    std::int64_t claimed_after = -1;  // seconds, or -1
    std::int64_t replied_after = -1;
    std::int64_t unanswered_for = 0;  // until its reply, its end or now
    std::string channel;              // given only after a day unanswered
};
void each_escalation(connection& db, const report_filter& wanted, instant now,
                     const std::function<void(const escalation_measures&)>& visit);

struct question_text {
    row_id message_id = 0;
    row_id conversation_id = 0;
    std::string text;
};
// Newest first: those that no knowledge answered.
std::vector<question_text> unanswered_questions(connection& db, const report_filter& wanted,
                                                std::int64_t limit);
// The latest text that a person wrote and sent in answer to it.
std::optional<std::string> persons_answer_to(connection& db, row_id conversation_id, row_id message_id);
std::vector<row_id> blocked_between(connection& db, const report_filter& wanted);

struct edited_source {
    std::string source;
    std::int64_t edits = 0;
    row_id latest_message_id = 0;
};
std::vector<edited_source> most_edited(connection& db, const report_filter& wanted, std::int64_t limit);
std::vector<row_id> sent_between(connection& db, const report_filter& wanted, std::int64_t limit);

struct delivered_counts {
    std::int64_t free_form = 0;
    std::int64_t templates = 0;
};
delivered_counts count_delivered(connection& db, const report_filter& wanted);

void add_model_use(connection& db, instant now, model_purpose purpose, const std::string& channel,
                   const model_use& used);
model_use sum_model_use(connection& db, const report_filter& wanted, std::optional<model_purpose> purpose);

struct arrival {
    row_id id = 0;
    row_id conversation_id = 0;
};
struct arrival_filter {
    instant from;
    instant before;
    countersign::intent intent = intent::none;
    bool grievance = false;
};
// Customers' messages, oldest first. Once `visit` has returned false the rest come without an id, and faster.
void each_arrival(connection& db, const arrival_filter& wanted,
                  const std::function<bool(const arrival&)>& visit);
std::vector<arrival> arrivals_by_time(connection& db, const std::vector<row_id>& message_ids);
std::vector<draft> pending_drafts_since(connection& db, instant since);

}  // namespace store
}  // namespace countersign
