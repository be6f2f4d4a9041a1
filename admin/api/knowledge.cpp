#include "admin/api/handlers.hpp"

#include <fmt/format.h>
#include "admin/api/views.hpp"
#include "admin/server/knowledge_review.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/alternatives.hpp"
#include "core/drafting/runs.hpp"
#include "core/drafting/trial.hpp"
#include "core/routing/correction.hpp"
#include "core/store/drafts.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

json view_of_concerns(const instance& home, const std::vector<concern>& concerns) {
    auto items = json::array();
    for (const auto& [kind, about, line, detail] : concerns) {
        items.push_back({{"kind", kind},
                         {"id", about->id},
                         {"owner", about->metadata.owner},
                         {"file", home.relative(about->file)},
                         {"line", line},
                         {"detail", detail}});
    }
    return items;
}

bool holds_text(const entry& one, const std::string& folded) {
    const auto holds = [&](const std::string& text) { return fold(text).find(folded) != std::string::npos; };
    return holds(one.id) || std::any_of(one.questions.begin(), one.questions.end(), holds) ||
           std::any_of(one.answers.begin(), one.answers.end(), holds) ||
           std::any_of(one.chunks.begin(), one.chunks.end(),
                       [&](const chunk& part) { return holds(part.title) || holds(part.text); });
}

json view_of_entry(txn& tx, const instance& home, const library& books, const entry& shown) {
    auto chunks = json::array();
    for (const auto& part : shown.chunks) {
        chunks.push_back({{"line", part.line},
                          {"title", part.title},
                          {"overlap", part.overlap},
                          {"text", part.text},
                          {"marks", marks_of(books.words(), part.title + "\n" + part.text)}});
    }
    const auto& [valid_from, valid_until, checked, channels, version, owner] = shown.metadata;
    return {{"id", shown.id},
            {"type", shown.type},
            {"file", home.relative(shown.file)},
            {"valid_from", to_text(valid_from)},
            {"valid_until", to_text(valid_until)},
            {"checked", to_text(std::max(checked, confirmations_in(tx)(books.digest_of(shown))))},
            {"channels", channels},
            {"version", version},
            {"owner", owner},
            {"questions", shown.questions},
            {"answers", shown.answers},
            {"chunks", chunks}};
}

}  // namespace

task<http::response> list_knowledge(const call& made) {
    const auto wanted = made.page(50);
    const auto text = trim(fold(made.request.parameter("q")));
    const auto books = made.shared.chores.current().books;
    co_return co_await made.office().read([&](txn& tx) {
        auto items = json::array();
        auto index = wanted.cursor.value_or(0);
        for (; index < std::ssize(books->entries()) && std::ssize(items) < wanted.limit; ++index) {
            if (const auto& one = books->entries()[index]; holds_text(one, text)) {
                items.push_back(view_of_entry(tx, made.shared.home, *books, one));
            }
        }
        return http::json_response(page_of(
            std::move(items), index < std::ssize(books->entries()) ? std::optional(index) : std::nullopt));
    });
}

task<http::response> check_knowledge(const call& made) {
    const auto state = made.shared.chores.current();
    co_return co_await made.office().read_at_leisure([&](txn& tx) {
        return http::json_response(
            {{"version", state.books->version()},
             {"embedded", tx.shop.embeddings_ready()},
             {"faults", state.faults},
             {"concerns",
              view_of_concerns(made.shared.home, check_library(*state.books, made.shared.home.channel_names(),
                                                               confirmations_in(tx)))}});
    });
}

task<http::response> review_knowledge(const call& made) {
    const auto books = made.shared.chores.current().books;
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_of(
            view_of_concerns(made.shared.home,
                             review_list(*books, tx.shop.calendar.day_of(tx.now), confirmations_in(tx))),
            std::nullopt));
    });
}

task<http::response> confirm_knowledge(const call& made) {
    const auto id = made.text("id");
    const auto books = made.shared.chores.current().books;
    co_await made.write(
        [&](txn& tx) { confirm_entry(tx, *books, id, made.by.person.name, &made.by).value(); });
    co_return http::json_response({{"id", id}});
}

task<http::response> list_runs(const call& made) {
    const auto wanted = made.page(50);
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_from(store::prepared_drafts(tx.db, wanted.before(), wanted.limit + 1),
                                             wanted,
                                             [&](const draft& one) { return describe_run(tx.db, one); }));
    });
}

task<http::response> correct_message(const call& made) {
    const auto id = made.id();
    const auto corrected = from_name<intent>(made.text("intent"));
    if (!corrected || !is_trainable(*corrected)) {
        refuse(refusal::bad_request,
               "`intent` must be one of the five price intents, opt_out, compensation, refund, complaint, "
               "human or other.");
    }
    co_return http::json_response(co_await made.write(
        [&](txn& tx) { return view_of(tx, correct_route(tx, made.by, id, *corrected).value()); }));
}

task<http::response> list_answers(const call& made) {
    const auto id = made.number_parameter("conversation").value_or(0);
    const auto wanted = first_characters(to_valid_utf8(made.request.parameter("q")), 200);
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(
            page_of(to_json_list(answers_to_insert(tx, require_conversation(tx, id).value(), trim(wanted)))));
    });
}

task<http::response> try_question(const call& made) {
    constexpr std::size_t max_characters = 4096;
    const auto question = made.text("question");
    const auto channel = made.optional_text("channel");
    if (trim(question).empty() || count_characters(question) > max_characters) {
        refuse(refusal::unacceptable, fmt::format("The question takes 1 to {} characters.", max_characters));
    }
    if (!channel.empty() && !made.shared.channels.contains(channel)) {
        refuse(refusal::not_found, "There is no channel of that name in the settings.");
    }
    const auto tried =
        co_await made.office().read([&](txn& tx) { return trial(tx.shop, channel, question, tx.now); });
    const auto job = tried.job();
    const auto drafted = job ? co_await made.shared.drafting.try_out(*job) : job_result();
    co_return co_await made.office().read(
        [&](txn& tx) { return http::json_response(tried.describe(tx, drafted)); });
}

}  // namespace countersign::api
