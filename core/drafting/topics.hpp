#pragma once

#include "core/drafting/suggest.hpp"

// Follow-up questions that gather what staff need, such as an order number.
namespace countersign {

inline const std::string follow_up_ref = "follow_up";

struct topic_step {
    std::string question;  // empty once the conversation should go to a person
};

// Starts or continues a topic, fills its slots from the text, and puts its question in place of what the
// search found. Nothing if no topic applies, or an FAQ entry clearly answers.
std::optional<topic_step> follow_topic(const style_card& style, conversation& chat, intent found,
                                       std::string_view text, search_outcome& searched);

// Whether the text is nothing but the detail that we asked for, so that "42" is a size and not an offer.
bool is_awaited_detail(const style_card& style, const conversation& chat, std::string_view text);

void forget_topic(conversation& chat);
void count_follow_up(txn& tx, const conversation& chat);
void end_topic(txn& tx, row_id conversation_id);

}  // namespace countersign
