#pragma once

#include "core/conversation/records.hpp"

// Which queues each conversation is in, kept beside the rows that decide it so that the inbox reads little.
namespace countersign::store {

class connection;

BOOST_DEFINE_ENUM_CLASS(queue, mine, to_approve, sales, front_desk, blocked, attention, done, all)

struct standing {
    std::int64_t place = 0;  // rises with falling urgency
    row_id conversation_id = 0;
    std::int64_t queues = 0;
    std::optional<instant> waiting_since;
    row_id assignee_id = 0;

    bool is_in(queue one) const { return (queues >> static_cast<int>(one) & 1) != 0; }
};

void refresh_standing(connection& db, row_id conversation_id, instant now);
standing standing_of(connection& db, row_id conversation_id);

// Those after that place. `user_id` says whose `mine` is.
std::vector<standing> list_queue(connection& db, queue wanted, row_id user_id, std::int64_t after,
                                 std::int64_t limit);
std::int64_t count_queue(connection& db, queue wanted, row_id user_id);

// Most urgent first.
std::vector<row_id> waiting_since_before(connection& db, instant before);

}  // namespace countersign::store
