#include "core/store/worklist.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {
namespace {

// Open conversations come first, by when they count as having begun to wait, then by id. The rest follow,
// the one with the newest message first.
constexpr int id_bits = 30;
constexpr std::int64_t first_done_place = std::int64_t(1) << 62;

// The bits of mine, blocked and attention, which have an index since few conversations are in them.
constexpr std::int64_t rare_queues = 49;

struct work_found {
    std::optional<instant> first_open_at;
    std::optional<instant> drafted_at;
    bool blocked = false;
    std::optional<row_id> assignee_id;
    std::optional<countersign::team> team;
    std::string reason;
    std::optional<instant> escalated_at;
    bool attention = false;
};

std::int64_t bit_of(queue one, bool set = true) { return std::int64_t(set) << static_cast<int>(one); }

// A head start rather than a rank, so that a plain question is not passed over for ever.
std::chrono::hours head_start(const work_found& work) {
    if (work.attention) {
        return std::chrono::hours(24);
    }
    if (work.team == team::sales) {
        return std::chrono::hours(2);
    }
    return std::chrono::hours(
        work.team && is_grievance(from_name<intent>(work.reason).value_or(intent::other)) ? 1 : 0);
}

work_found find_work(connection& db, row_id conversation_id, instant now) {
    return db
        .one<work_found>(R"(
        SELECT (SELECT at FROM messages WHERE conversation_id = ?1 AND open = 1 ORDER BY id),
            (SELECT created_at FROM drafts WHERE conversation_id = ?1 AND state = 'pending'),
            EXISTS (SELECT 1 FROM drafts d WHERE conversation_id = ?1 AND state = 'blocked'
                AND (SELECT open FROM messages WHERE id = d.answers ->> '$[#-1]')),
            iif(e.ends_at <= ?2, NULL, e.assignee_id), iif(e.ends_at IS NULL, e.team, NULL), e.reason,
            iif(e.ends_at IS NULL, e.opened_at, NULL),
            e.id IS NOT NULL AND e.ends_at IS NULL AND (
                EXISTS (SELECT 1 FROM outbox WHERE conversation_id = ?1 AND state = 'unknown') OR
                (SELECT state FROM outbox WHERE conversation_id = ?1 AND state <> 'recalled'
                    AND due_at >= e.opened_at - 86400000 ORDER BY approval_id DESC) IS 'failed')
        FROM (SELECT 1) LEFT JOIN escalations e
            ON e.id = (SELECT max(id) FROM escalations WHERE conversation_id = ?1))",
                         conversation_id, now)
        .value();
}

// Its place is 0 if it has no messages left.
standing work_out_standing(connection& db, row_id conversation_id, instant now) {
    const auto work = find_work(db, conversation_id, now);
    const auto waits =
        work.first_open_at ? work.first_open_at : (work.drafted_at ? work.drafted_at : work.escalated_at);
    if (!waits) {
        const auto newest =
            db.one<row_id>("SELECT id FROM messages WHERE conversation_id = ? AND open = 0 ORDER BY id DESC",
                           conversation_id);
        return newest ? standing{INT64_MAX - *newest, conversation_id, bit_of(queue::done)} : standing();
    }
    const auto since = std::min(*waits, now);
    return {(std::max<std::int64_t>(0, unix_seconds(since - head_start(work))) << id_bits) + conversation_id,
            conversation_id,
            bit_of(queue::mine, work.assignee_id.has_value()) |
                bit_of(queue::to_approve, work.drafted_at.has_value()) |
                bit_of(queue::sales, work.team == team::sales) |
                bit_of(queue::front_desk, work.team == team::front_desk) |
                bit_of(queue::blocked, work.blocked) | bit_of(queue::attention, work.attention),
            since, work.assignee_id.value_or(0)};
}

}  // namespace

void refresh_standing(connection& db, row_id conversation_id, instant now) {
    const auto before = standing_of(db, conversation_id);
    const auto after = work_out_standing(db, conversation_id, now);
    if (before.queues != after.queues || before.assignee_id != after.assignee_id) {
        for (const auto& [one, change] : {std::pair(&before, -1), {&after, 1}}) {
            if (one->queues != 0) {
                db.run(
                    "INSERT INTO queue_sizes VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + "
                    "?3",
                    one->queues, one->assignee_id, change);
            }
        }
    } else if (before.place == after.place) {
        return;
    }
    after.place == 0 ? db.run("DELETE FROM worklist WHERE conversation_id = ?", conversation_id)
                     : db.run("INSERT OR REPLACE INTO worklist VALUES (?, ?, ?, ?, ?)", after);
}

standing standing_of(connection& db, row_id conversation_id) {
    return db.one<standing>("SELECT * FROM worklist WHERE conversation_id = ?", conversation_id)
        .value_or(standing());
}

std::vector<standing> list_queue(connection& db, queue wanted, row_id user_id, std::int64_t after,
                                 std::int64_t limit) {
    if ((bit_of(wanted) & rare_queues) != 0) {
        return db.all<standing>(
            "SELECT * FROM worklist INDEXED BY rare_work WHERE queues & 49 AND place > ? AND queues & ? AND "
            "(? OR assignee_id = ?) ORDER BY place LIMIT ?",
            after, bit_of(wanted), wanted != queue::mine, user_id, limit);
    }
    const bool done = wanted == queue::done;
    return db.all<standing>(
        "SELECT * FROM worklist WHERE place > ? AND place < ? AND queues & ? ORDER BY place LIMIT ?",
        std::max(after, done ? first_done_place : 0), done ? INT64_MAX : first_done_place, bit_of(wanted),
        std::min(limit, count_queue(db, wanted, user_id)));
}

std::int64_t count_queue(connection& db, queue wanted, row_id user_id) {
    return db
        .one<std::int64_t>("SELECT sum(count) FROM queue_sizes WHERE queues & ? AND (? OR assignee_id = ?)",
                           bit_of(wanted), wanted != queue::mine, user_id)
        .value();
}

std::vector<row_id> waiting_since_before(connection& db, instant before) {
    return db.all<row_id>(
        "SELECT conversation_id FROM worklist WHERE place < ? AND waiting_since < ? ORDER BY place",
        first_done_place, before);
}

}  // namespace countersign::store
