#pragma once

#include "core/conversation/records.hpp"

namespace countersign {

// Who is owed the customer's next word, because our last reply asked something or quoted a price.
struct awaited_answer {
    countersign::team team;
    std::optional<row_id> person_id;
};

struct situation {
    bool replyable = true;
    std::optional<team> escalated_to;
    bool has_open_messages = false;
    std::optional<awaited_answer> awaited;
};

// The best that the shop has for a message.
enum class prospect {
    nothing,
    approved,   // an FAQ answer or the displayed rates
    retrieved,  // a passage or a follow-up question
    model,      // a model may find or write something
};

struct route {
    bool open = false;                      // the message needs an answer
    std::optional<countersign::team> team;  // and these people must see to it
    std::string reason;
    std::optional<row_id> assignee_id;
    bool use_suggestion = false;
    std::optional<draft_origin> courtesy;  // what to draft if nothing answers it
};

// Where a customer's message goes. One that is open with neither a team nor a suggestion goes to a model.
route route_message(intent found, prospect best, const situation& current);

}  // namespace countersign
