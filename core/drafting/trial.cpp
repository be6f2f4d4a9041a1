#include "core/drafting/trial.hpp"

#include "core/drafting/compose.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/topics.hpp"

namespace countersign {

trial::trial(const shop& business, const std::string& channel, const std::string& question, instant now) {
    const auto found = business.classifier->classify(question);
    chat_ = {.channel = channel, .language = found.language};
    asked_ = {.text = question, .intent = found.intent, .language = found.language};
    searched_ =
        suggest(business, found.intent, {question, found.language, business.audience_of(channel, now)});
    follow_topic(*business.style, chat_, found.intent, question, searched_);
}

std::optional<job_input> trial::job() const {
    return searched_.best == prospect::model ? std::optional(job_input{{asked_}, {chat_, {asked_}}, true})
                                             : std::nullopt;
}

json trial::describe(txn& tx, const job_result& drafted) const {
    const auto& made = drafted.generated;
    auto searched = drafted.searched.empty() ? searched_ : drafted.searched.begin()->second;
    if (made && made->objected()) {
        searched = {.blocked = made->findings.empty()
                                   ? std::nullopt
                                   : std::optional(blocked_text{{.text = made->text}, made->findings})};
    }
    const bool from_model = made && made->usable();
    const auto chosen = route_message(asked_.intent, from_model ? prospect::model : searched.best, {});
    std::optional<draft> offered;
    if (from_model) {
        offered = draft{
            .origin = draft_origin::model, .text = made->text, .sources = sources_to_text(made->sources)};
    } else if (chosen.use_suggestion) {
        // A shop can try its knowledge before it has a channel.
        auto business = tx.shop;
        business.channels.try_emplace(chat_.channel);
        txn trying{tx.db, business, tx.now};
        offered = compose_answer(trying, chat_,
                                 {{0, asked_.intent, asked_.language, false, searched.answer, chosen.team}});
    }
    if (!offered && chosen.courtesy) {
        offered = courtesy_draft(tx.shop, chat_, *chosen.courtesy);
    }
    return {{"intent", asked_.intent},
            {"language", asked_.language},
            {"team", chosen.team},
            {"draft", offered ? json{{"text", offered->text},
                                     {"origin", offered->origin},
                                     {"sources", parse_json(offered->sources)}}
                              : json()},
            {"blocked", searched.blocked && !from_model
                            ? json{{"text", searched.blocked->content.text},
                                   {"findings", to_json_list(searched.blocked->findings)}}
                            : json()},
            {"model", made ? json(made->run) : json()},
            {"hits", to_json_list(tx.shop.knowledge->search(
                         {asked_.text, asked_.language, tx.shop.audience_of(chat_.channel, tx.now)}))},
            {"least_faq_score", std::round(least_faq_score * 100.0) / 100}};
}

}  // namespace countersign
