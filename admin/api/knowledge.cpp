#include "admin/api/handlers.hpp"
#include "admin/server/knowledge_review.hpp"
#include "core/drafting/runs.hpp"
#include "core/store/drafts.hpp"

namespace countersign::api {
namespace {

json view_of_concerns(const std::vector<concern>& concerns) {
    auto items = json::array();
    for (const auto& [kind, about, line, detail] : concerns) {
        items.push_back({{"kind", kind},
                         {"id", about->id},
                         {"owner", about->metadata.owner},
                         {"file", about->file},
                         {"line", line},
                         {"detail", detail}});
    }
    return items;
}

json view_of_entry(const library& books, const entry& shown) {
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
            {"file", shown.file},
            {"valid_from", to_text(valid_from)},
            {"valid_until", to_text(valid_until)},
            {"checked", to_text(checked)},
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
    const auto books = made.shared.chores.current().books;
    co_return co_await made.office().read([&](txn&) {
        const auto first =
            std::min(wanted.before == INT64_MAX ? 0 : wanted.before, std::ssize(books->entries()));
        const auto end = std::min(first + wanted.limit, std::ssize(books->entries()));
        auto items = json::array();
        for (auto index = first; index < end; ++index) {
            items.push_back(view_of_entry(*books, books->entries()[index]));
        }
        return http::json_response(page_of(
            std::move(items), end < std::ssize(books->entries()) ? std::optional(end) : std::nullopt));
    });
}

task<http::response> check_knowledge(const call& made) {
    const auto state = made.shared.chores.current();
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(
            {{"version", state.books->version()},
             {"embedded", tx.shop.embeddings_ready()},
             {"faults", state.faults},
             {"concerns", view_of_concerns(check_library(*state.books, made.shared.channel_names,
                                                         confirmations_in(tx)))}});
    });
}

task<http::response> review_knowledge(const call& made) {
    const auto books = made.shared.chores.current().books;
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_of(
            view_of_concerns(review_list(*books, tx.shop.calendar.day_of(tx.now), confirmations_in(tx))),
            std::nullopt));
    });
}

task<http::response> confirm_knowledge(const call& made) {
    const auto id = made.text("id");
    const auto books = made.shared.chores.current().books;
    co_await made.office().write(
        [&](txn& tx) { confirm_entry(tx, *books, id, made.by.person.name, &made.by).value(); });
    co_return http::json_response({{"id", id}});
}

task<http::response> list_runs(const call& made) {
    const auto wanted = made.page(50);
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_from(store::prepared_drafts(tx.db, wanted.before, wanted.limit + 1),
                                             wanted,
                                             [&](const draft& one) { return describe_run(tx.db, one); }));
    });
}

}  // namespace countersign::api
