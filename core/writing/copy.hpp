#pragma once

#include "core/base/result.hpp"
#include "core/drafting/prompt.hpp"
#include "core/guard/findings.hpp"
#include "core/writing/brief.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(copy_kind, post, announcement, teaser, outline, script)

struct copy_request {
    copy_kind kind = copy_kind::post;
    std::string brief;
    std::int64_t count = 5;
    std::string channel;  // leaves out knowledge for other channels
    std::string notes;    // for the writer alone
};

result<void> check_copy_request(const shop& business, const copy_request& wanted);
result<void> require_chat_model(const shop& business);

// Decides what the model is asked for each variant, and what becomes of its answers.
class copywriter {
public:
    copywriter(const shop& business, copy_request wanted, instant now);

    // The parts of a priced brief that will not be printed.
    const std::vector<std::string>& asides() const { return brief_.asides; }

    prompt prompt_for(std::int64_t attempt) const;

    struct variant {
        std::string text;  // empty if it is blocked, or too like an earlier one
        std::vector<finding> findings;
    };
    variant take(const std::string& answer);

private:
    std::vector<finding> check(const std::string& own_words) const;

    const shop& business_;
    copy_request wanted_;
    audience reader_;
    divided_brief brief_;
    std::string masked_offer_;
    std::string masked_notes_;
    std::vector<source> sources_;
    std::vector<std::string> accepted_;  // the model's own words in each
};

}  // namespace countersign
