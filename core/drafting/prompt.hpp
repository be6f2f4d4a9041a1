#pragma once

#include "core/conversation/shop.hpp"

namespace countersign {

struct chat_turn {
    std::string role;
    std::string content;
};

using prompt = std::vector<chat_turn>;

// Whether the model says that the sources do not answer the question.
bool hands_over(std::string_view answer);

struct drafting_context {
    conversation chat;
    std::vector<message> questions;  // what the draft is to answer
    std::vector<message> history;    // since the last long silence, without price exchanges
    bool awaits_staff = false;

    std::string question_text() const;
    // Whether the prompt holds anything of this customer's but the question.
    bool is_personal() const { return !history.empty() || !chat.slots.empty() || questions.size() > 1; }
};

// The request, the conclusions given, what was refused and what is pending: at most five lines.
std::vector<std::string> summarise(const shop& business, const drafting_context& context);

// Role and limits, style card, sources, history, question. No amount survives into it.
prompt drafting_prompt(const shop& business, const audience& reader, const drafting_context& context,
                       std::span<const source> sources);

prompt promise_check_prompt(const shop& business, std::string_view text, std::span<const source> sources);
bool promise_check_objects(std::string_view answer);

// `wanted` completes "Write ...".
prompt copy_prompt(const shop& business, const audience& reader, std::span<const source> sources,
                   const std::string& masked_brief, const std::string& masked_notes,
                   const std::string& wanted);
prompt summary_prompt(const shop& business, std::span<const message> said);
prompt proofreading_prompt(const shop& business, const std::string& text);

// What shows that the model continued the prompt, or spoke about the customer instead of to them. Else empty.
std::string prompt_scaffolding_in(std::string_view answer, bool to_customer = true);

// The instructions, as a source that a draft must not copy.
source instructions_source();

}  // namespace countersign
