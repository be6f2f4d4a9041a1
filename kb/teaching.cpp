#include "kb/teaching.hpp"

#include <unordered_map>

#include "core/drafting/suggest.hpp"
#include "core/reports/measures.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"
#include "core/text/unicode.hpp"
#include "kb/search/clusters.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_lessons = 50;
constexpr std::int64_t max_questions_read = 5000;
constexpr std::size_t max_question_characters = 300;

bool is_taught(txn& tx, const std::string& question) {
    const auto found =
        suggest_approved(tx.shop, intent::other, {question, "", tx.shop.audience_of("", tx.now)});
    return found.best == prospect::approved && !found.loose;
}

json unanswered_in(txn& tx, const std::vector<store::question_text>& questions) {
    constexpr std::size_t max_wordings = 5;
    std::vector<std::string> texts;
    std::transform(questions.begin(), questions.end(), std::back_inserter(texts),
                   [](const auto& one) { return first_characters(one.text, max_question_characters); });
    auto rows = json::array();
    auto groups = cluster_texts(*tx.shop.lexicon, texts);
    groups.resize(std::min(groups.size(), 4 * max_lessons));
    std::unordered_map<std::string_view, bool> taught;
    for (auto& group : groups) {
        // Teaching one question of a group may not have answered its likes.
        if (is_taught(tx, texts[group.front()])) {
            std::erase_if(group, [&](std::size_t index) {
                const auto [known, is_new] = taught.try_emplace(texts[index]);
                return known->second = is_new ? is_taught(tx, texts[index]) : known->second;
            });
        }
    }
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    std::ranges::sort(groups, {},
                      [](const auto& group) { return std::pair(-std::ssize(group), group.front()); });
    for (const auto& group : std::span(groups).first(std::min(groups.size(), max_lessons))) {
        std::vector<std::string> wordings;
        std::optional<std::string> answer;
        for (const auto index : group) {
            if (wordings.size() < max_wordings &&
                std::count(wordings.begin(), wordings.end(), texts[index]) == 0) {
                wordings.push_back(texts[index]);
            }
        }
        for (std::size_t tried = 0; !answer && tried < std::min<std::size_t>(group.size(), 20); ++tried) {
            answer = store::persons_answer_to(tx.db, questions[group[tried]].conversation_id,
                                              questions[group[tried]].message_id);
        }
        rows.push_back({{"question", wordings.front()},
                        {"count", group.size()},
                        {"wordings", wordings},
                        {"answer", answer},
                        {"conversation_id", questions[group.front()].conversation_id}});
    }
    return rows;
}

std::string question_of(txn& tx, const draft& written) {
    return written.answers.empty()
               ? ""
               : first_characters(store::find_message(tx.db, written.answers.back()).value().text,
                                  max_question_characters);
}

json blocked_in(txn& tx, const std::vector<row_id>& ids) {
    auto rows = json::array();
    for (const auto id : std::span(ids).first(std::min(ids.size(), max_lessons))) {
        // The blocked text itself is never offered as the answer.
        if (const auto blocked = store::find_draft(tx.db, id).value();
            !blocked.text.empty() && !blocked.answers.empty() && !is_taught(tx, question_of(tx, blocked))) {
            rows.push_back(
                {{"question", question_of(tx, blocked)},
                 {"findings", parse_json(blocked.findings)},
                 {"at", blocked.created_at},
                 {"answer", store::persons_answer_to(tx.db, blocked.conversation_id, blocked.answers.back())},
                 {"conversation_id", blocked.conversation_id}});
        }
    }
    return rows;
}

json edited_in(txn& tx, const report_scope& scope) {
    auto rows = json::array();
    for (const auto& [ref, edits, message_id] : store::most_edited(tx.db, scope.filter, max_lessons)) {
        const auto sent =
            store::find_draft(
                tx.db,
                store::load_approval(tx.db, store::outbox_of_message(tx.db, message_id).value().approval_id)
                    .draft_id)
                .value();
        const auto offered = draft_offered_for(tx.db, sent);
        const auto current = tx.shop.knowledge->find(ref, tx.shop.audience_of("", tx.now));
        // One that has been rewritten since has been seen to.
        if (offered && current && !sent.text.empty() &&
            current->text == sources_from_text(offered->sources).front().text) {
            rows.push_back({{"question", question_of(tx, sent)},
                            {"count", edits},
                            {"id", current->id},
                            {"replaces", offered->origin == draft_origin::faq ? json(ref) : json()},
                            {"before", offered->text},
                            {"answer", sent.text},
                            {"conversation_id", sent.conversation_id}});
        }
    }
    return rows;
}

}  // namespace

json teaching_report(txn& tx, const report_scope& scope) {
    const auto questions = store::unanswered_questions(tx.db, scope.filter, max_questions_read);
    const auto blocked = store::blocked_between(tx.db, scope.filter);
    auto report = report_heading(scope);
    report.update({{"questions_read", questions.size()},
                   {"drafts_blocked", blocked.size()},
                   {"unanswered", unanswered_in(tx, questions)},
                   {"blocked", blocked_in(tx, blocked)},
                   {"edited", edited_in(tx, scope)}});
    return report;
}

result<json> make_report(txn& tx, report_kind kind, const report_request& asked) {
    constexpr std::array makers{quality_report, escalation_report, teaching_report, usage_report,
                                digest_report};
    if ((kind == report_kind::digest || kind == report_kind::usage) && !(asked.team + asked.person).empty()) {
        return problem{refusal::bad_request,
                       "This report can be narrowed by channel, but not by team or person."};
    }
    const auto scope = scope_of(tx, asked, kind == report_kind::digest ? 1 : 30);
    if (!scope) {
        return scope.error();
    }
    return {boost::system::in_place_value, makers.at(static_cast<std::size_t>(kind))(tx, *scope)};
}

}  // namespace countersign
