#pragma once

#include "core/conversation/shop.hpp"

// Follow-up questions that gather what staff need, such as an order number.
namespace countersign {

inline const std::string follow_up_ref = "follow_up";

struct topic_step {
    std::string question;  // empty once the conversation should go to a person
};

// Starts or continues a topic and fills its slots from the text. Nothing if no topic applies.
std::optional<topic_step> advance_topic(const style_card& style, conversation& chat, std::string_view text);

// Whether the text is nothing but the detail that we asked for, so that "42" is a size and not an offer.
bool is_awaited_detail(const style_card& style, const conversation& chat, std::string_view text);

void forget_topic(conversation& chat);
void count_follow_up(txn& tx, const conversation& chat);
void end_topic(txn& tx, row_id conversation_id);

}  // namespace countersign
