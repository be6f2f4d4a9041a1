#include "core/drafting/jobs.hpp"
#include "tests/simulation/world.hpp"

namespace countersign::simulation {
namespace {

constexpr std::array customer_texts{"What time do you open?",
                                    "Where is your shop?",
                                    "你们的地址在哪里？",
                                    "hello",
                                    "thanks",
                                    "ok",
                                    "How much is the okapi ring?",
                                    "okapi 手镯多少钱",
                                    "Any discount on the okapi chain?",
                                    "Do you have anklets?",
                                    "Do you make tiaras?",
                                    "My last necklace had 4,321 beads, do you have one like it?",
                                    "I am very disappointed",
                                    "STOP"};

}  // namespace

void world::customer_writes() {
    const bool on_wechat = roll(3) == 0;
    const auto customer = std::to_string(1'555'000 + roll(4));
    const auto id = std::to_string(written_.size());
    written_.push_back({.channel = on_wechat ? "oa" : "shop",
                        .phone = on_wechat ? "" : customer,
                        .user_id = on_wechat ? "o" + customer : "",
                        .unique_id = id,
                        .kind = message_kind::words,
                        .type = "text",
                        .text = any_of(customer_texts),
                        .sent_at = now_,
                        .opens = opening::window,
                        .platform_id = id});
}

void world::customer_edits() {
    if (written_.empty()) {
        return;
    }
    auto changed = any_of(written_);
    const bool revokes = roll(3) == 0;
    changed.about = changed.about.empty() ? changed.platform_id : changed.about;
    changed.unique_id = changed.platform_id = std::to_string(written_.size());
    changed.kind = revokes ? message_kind::event : message_kind::words;
    changed.type = revokes ? revoke_type : "edit";
    changed.text = revokes ? "" : any_of(customer_texts);
    changed.effect = revokes ? effect::revokes : effect::replaces;
    changed.opens = opening::nothing;
    changed.sent_at = now_;
    written_.push_back(std::move(changed));
}

// In any order, and any number of times.
void world::webhook_arrives() {
    if (written_.empty()) {
        return;
    }
    const auto& content =
        written_[written_.size() - 1 -
                 roll(roll(4) == 0 ? written_.size() : std::min<std::size_t>(written_.size(), 2))];
    if (transact([&](txn& tx) {
            return take_in(tx, read_message(content, business_, duplicate_hash_, now_)), true;
        })) {
        acknowledged_.insert(content.unique_id);
    }
}

// Something else may happen while the model thinks.
void world::model_answers() {
    const auto jobs = store::oldest_draft_jobs(db_, 1);
    if (jobs.empty()) {
        return;
    }
    txn reading{db_, business_, now_};
    const auto input = read_job(reading, jobs.front());
    job_result outcome;
    if (input.model_allowed && !input.context.questions.empty()) {
        const auto reader = business_.audience_of(input.context.chat.channel, now_);
        for (const auto& [role, content] : drafting_prompt(business_, reader, input.context, {})) {
            if (content.find(price_marker) != std::string::npos ||
                content.find(customers_amount) != std::string::npos) {
                throw broken_promise(2, "a price question or an amount reached the model");
            }
        }
        auto& made = outcome.generated.emplace(generation{
            .run = "answered",
            .text = roll(2) == 0 ? "You are welcome to come and see our designs." : "That one is ₹9,999."});
        std::ranges::transform(input.context.questions, std::back_inserter(made.answers), &message::id);
        check_generation(business_, reader, input.context, made);
    }
    if (roll(3) == 0) {
        webhook_arrives();
    }
    transact([&](txn& tx) { return finish_job(tx, jobs.front(), outcome), true; });
}

}  // namespace countersign::simulation
