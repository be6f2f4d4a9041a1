#include "core/store/reports.hpp"

#include "core/store/connection.hpp"

// A filter binds as ?1 to ?5. This is a macro so that each statement stays one literal.
#define CHOSEN_REPLIES                                                                                    \
    "(SELECT * FROM replies WHERE at >= ?1 AND at < ?2 AND (?3 = '' OR channel = ?3) AND (?4 IS NULL OR " \
    "for_sales = (?4 = 'sales')) AND (?5 IS NULL OR user_id = ?5))"

#define CHOSEN_ARRIVALS                                                                                     \
    "FROM messages INDEXED BY arrivals WHERE direction = 'in' AND kind NOT IN ('event', 'history') AND at " \
    ">= ? AND at < ? AND intent = ? AND grievance = ? ORDER BY at, id"

namespace countersign::store {
namespace {

struct reply_author {
    std::string channel;
    row_id user_id = 0;
    std::int64_t for_sales = 0;
};

std::optional<reply_author> first_author_from(connection& db, const reply_author& least) {
    return db.one<reply_author>(
        "SELECT channel, user_id, for_sales FROM replies WHERE (channel, user_id, for_sales) >= (?, ?, ?) "
        "ORDER BY 1, 2, 3",
        least);
}

}  // namespace

void add_reply(connection& db, const reply_row& added) {
    db.run("INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", added);
}

void follow_send(connection& db, const outbox_entry& entry) {
    if (entry.state == send_state::recalled) {
        db.run("DELETE FROM replies WHERE (at, message_id) = (SELECT at, id FROM messages WHERE id = ?)",
               entry.message_id);
    } else if (entry.state > send_state::sent) {
        db.run(
            "UPDATE replies SET outcome = ? WHERE (at, message_id) = (SELECT at, id FROM messages WHERE id = "
            "?)",
            entry.state == send_state::failed ? -1 : 1, entry.message_id);
    }
}

// One author at a time, since each column that a row need not give saves a tenth of the report's time.
void each_reply(connection& db, const report_filter& wanted,
                const std::function<void(const reply_measures&)>& visit) {
    struct figures {
        instant at;
        std::int64_t length, changed, waited, waited_open;
    };
    reply_measures reply;
    const auto pass_on = [&](const figures& row) {
        std::tie(reply.at, reply.length, reply.changed, reply.waited, reply.waited_open) =
            boost::pfr::structure_tie(row);
        visit(reply);
        return true;
    };
    for (auto by = first_author_from(db, {}); by;
         by = first_author_from(db, {by->channel, by->user_id, by->for_sales + 1})) {
        reply = {.user_id = by->user_id, .for_sales = by->for_sales == 1, .channel = by->channel};
        db.each<figures>(pass_on, R"(
            SELECT at, length, changed, iif(outcome < 0, -1, waited), waited_open FROM replies INDEXED BY replies_by_author
            WHERE at >= ?1 AND at < ?2 AND channel = ?6 AND user_id = ?7 AND for_sales = ?8
            AND ?3 IN ('', ?6) AND (?4 IS NULL OR ?8 = (?4 = 'sales')) AND (?5 IS NULL OR ?5 = ?7))",
                         wanted, *by);
    }
}

void save_wrong_promise(connection& db, const wrong_promise& flagged) {
    db.run("INSERT OR REPLACE INTO wrong_promises VALUES (?, ?, ?, ?, ?)", flagged);
}

bool drop_wrong_promise(connection& db, row_id message_id) {
    return db.run("DELETE FROM wrong_promises WHERE message_id = ?", message_id) == 1;
}

std::optional<wrong_promise> find_wrong_promise(connection& db, row_id message_id) {
    return db.one<wrong_promise>("SELECT * FROM wrong_promises WHERE message_id = ?", message_id);
}

std::vector<flagged_reply> flagged_replies(connection& db, const report_filter& wanted) {
    return db.all<flagged_reply>(
        "SELECT w.*, r.* FROM wrong_promises w CROSS JOIN messages m ON m.id = w.message_id CROSS "
        "JOIN " CHOSEN_REPLIES " r ON r.at = m.at AND r.message_id = m.id ORDER BY w.message_id DESC",
        wanted);
}

void each_escalation(connection& db, const report_filter& wanted, instant now,
                     const std::function<void(const escalation_measures&)>& visit) {
    db.each<escalation_measures>([&](const escalation_measures& row) { return visit(row), true; }, R"(
        SELECT opened_at, reason, assignee_id, coalesce((claimed_at - opened_at) / 1000, -1),
            coalesce((first_reply_at - opened_at) / 1000, -1), (coalesce(first_reply_at, ends_at, ?6) - asked_at) / 1000,
            iif(coalesce(first_reply_at, ends_at, ?6) - asked_at >= 86400000, channel, NULL)
        FROM escalations WHERE opened_at >= ?1 AND opened_at < ?2 AND (?3 = '' OR channel = ?3)
            AND (?4 IS NULL OR team = ?4) AND (?5 IS NULL OR assignee_id = ?5))",
                                 wanted, now);
}

std::vector<question_text> unanswered_questions(connection& db, const report_filter& wanted,
                                                std::int64_t limit) {
    return db.all<question_text>(R"(
        SELECT id, conversation_id, text FROM messages INDEXED BY unanswered_questions
        WHERE intent = 'other' AND team = 'front_desk' AND answer_ref = '' AND at >= ?1 AND at < ?2
            AND (?3 = '' OR conversation_id IN (SELECT id FROM conversations WHERE channel = ?3))
            AND fate = 'stands' ORDER BY at DESC LIMIT ?6)",
                                 wanted, limit);
}

std::optional<std::string> persons_answer_to(connection& db, row_id conversation_id, row_id message_id) {
    return db.one<std::string>(R"(
        SELECT text FROM drafts WHERE conversation_id = ? AND origin = 'person' AND state = 'approved'
        AND ? IN (SELECT value FROM json_each(answers)) ORDER BY id DESC)",
                               conversation_id, message_id);
}

std::vector<row_id> blocked_between(connection& db, const report_filter& wanted) {
    return db.all<row_id>(R"(
        SELECT id FROM drafts INDEXED BY blocked_by_time WHERE state = 'blocked' AND created_at >= ?1 AND created_at < ?2
        AND (?3 = '' OR ?3 = (SELECT channel FROM conversations WHERE id = conversation_id)) ORDER BY created_at DESC)",
                          wanted.from, wanted.before, wanted.channel);
}

std::vector<edited_source> most_edited(connection& db, const report_filter& wanted, std::int64_t limit) {
    std::unordered_map<std::string, edited_source> by_source;
    db.each<edited_source>(
        [&](edited_source row) {
            auto& known = by_source[row.source];
            row.edits += known.edits;
            known = std::move(row);
            return true;
        },
        "SELECT source, 1, message_id FROM " CHOSEN_REPLIES " WHERE changed > 0 AND source <> ''", wanted);
    std::vector<edited_source> ranked;
    ranked.reserve(by_source.size());
    for (auto& [source, one] : by_source) {
        ranked.push_back(std::move(one));
    }
    std::sort(ranked.begin(), ranked.end(), [](const auto& left, const auto& right) {
        return std::tie(left.edits, left.latest_message_id) > std::tie(right.edits, right.latest_message_id);
    });
    ranked.resize(std::min(std::ssize(ranked), limit));
    return ranked;
}

std::vector<row_id> sent_between(connection& db, const report_filter& wanted, std::int64_t limit) {
    return db.all<row_id>("SELECT message_id FROM " CHOSEN_REPLIES
                          " WHERE outcome >= 0 ORDER BY at DESC LIMIT ?6",
                          wanted, limit);
}

delivered_counts count_delivered(connection& db, const report_filter& wanted) {
    return db
        .one<delivered_counts>("SELECT count(*) - total(is_template), total(is_template) FROM " CHOSEN_REPLIES
                               " WHERE outcome > 0",
                               wanted)
        .value();
}

void add_model_use(connection& db, instant now, model_purpose purpose, const std::string& channel,
                   const model_use& used) {
    // Every time zone's days begin on a quarter of an hour.
    db.run(R"(
        INSERT INTO model_use VALUES (?1 - ?1 % 900000, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET calls = calls + ?4,
        requests = requests + ?5, cached = cached + ?6, timeouts = timeouts + ?7, failures = failures + ?8)",
           now, purpose, channel, used);
}

model_use sum_model_use(connection& db, const report_filter& wanted, std::optional<model_purpose> purpose) {
    return db
        .one<model_use>(R"(
        SELECT sum(calls), sum(requests), sum(cached), sum(timeouts), sum(failures) FROM model_use
        WHERE at >= ?1 AND at < ?2 AND (?3 = '' OR channel = ?3) AND (?6 IS NULL OR purpose = ?6))",
                        wanted, purpose)
        .value();
}

void each_arrival(connection& db, const arrival_filter& wanted,
                  const std::function<bool(const arrival&)>& visit) {
    std::int64_t given = 0;
    bool wants_ids = true;
    db.each<arrival>([&](const arrival& one) { return ++given, wants_ids = visit(one); },
                     "SELECT id, conversation_id " CHOSEN_ARRIVALS, wanted);
    if (!wants_ids) {
        db.each<row_id>([&](row_id conversation_id) { return visit({0, conversation_id}), true; },
                        "SELECT conversation_id " CHOSEN_ARRIVALS " LIMIT -1 OFFSET ?", wanted, given);
    }
}

std::vector<arrival> arrivals_by_time(connection& db, const std::vector<row_id>& message_ids) {
    return db.all<arrival>(
        "SELECT id, conversation_id FROM messages WHERE id IN (SELECT value FROM json_each(?)) ORDER BY at, "
        "id",
        message_ids);
}

std::vector<draft> pending_drafts_since(connection& db, instant since) {
    return db.all<draft>(
        "SELECT * FROM drafts WHERE id IN (SELECT id FROM drafts INDEXED BY one_pending_draft WHERE state = "
        "'pending') AND created_at >= ?",
        since);
}

}  // namespace countersign::store
