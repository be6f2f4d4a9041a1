#include "core/drafting/drafts.hpp"

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/approval/approve.hpp"
#include "core/conversation/escalation.hpp"
#include "core/drafting/extras.hpp"
#include "core/store/drafts.hpp"

namespace countersign::api {
namespace {

result<draft> write_requested(txn& tx, const call& made, row_id conversation_id) {
    if (const auto pending = store::pending_draft(tx.db, conversation_id);
        made.body.contains("replaces") &&
        made.optional_id("replaces") != (pending ? std::optional(pending->id) : std::nullopt)) {
        return problem{refusal::conflict,
                       "The draft has changed since you began. Read the conversation again."};
    }
    if (const auto& chosen = member(made.body, "template"); !chosen.is_null()) {
        return write_template_draft(tx, made.by, conversation_id, text_member(chosen, "name"),
                                    text_member(chosen, "language"), member(chosen, "values"));
    }
    const auto media_id = made.optional_id("media_id");
    return media_id ? write_file_draft(tx, made.by, conversation_id, *media_id, made.optional_text("text"))
                    : write_draft(
                          tx, made.by, conversation_id, made.text("text"), json::object(),
                          made.body.contains("sources") ? made.texts("sources") : std::vector<std::string>());
}

json view_of_draft(txn& tx, const draft& shown) {
    return view_of(tx, require_conversation(tx, shown.conversation_id).value(), shown);
}

}  // namespace

task<http::response> create_draft(const call& made) {
    const auto id = made.id();
    co_return http::json_response(co_await made.write([&](txn& tx) {
        return view_of_draft(tx, write_requested(tx, made, id).value());
    }),
                                  201);
}

task<http::response> approve_draft(const call& made) {
    const auto id = made.id();
    const auto seen = made.optional_id("seen");
    if (!seen) {
        refuse(refusal::bad_request,
               "The body needs `seen`: the id of the newest customer message that you have read.");
    }
    const bool acknowledged = made.flag("acknowledge");
    const auto queued =
        co_await made.write([&](txn& tx) { return approve(tx, made.by, id, *seen, acknowledged); });

    co_return http::json_response(view_of(queued.value()));
}

task<http::response> reject_draft(const call& made) {
    const auto id = made.id();
    const auto reason = made.optional_text("reason");
    co_return http::json_response(co_await made.write(
        [&](txn& tx) { return view_of_draft(tx, reject_draft(tx, made.by, id, reason).value()); }));
}

task<http::response> recall_draft(const call& made) {
    const auto id = made.id();
    const auto recalled = co_await made.write([&](txn& tx) { return recall(tx, made.by, id); });

    co_return http::json_response(view_of(recalled.value()));
}

task<http::response> open_draft(const call& made) {
    const auto id = made.id();
    co_return http::json_response(co_await made.write([&](txn& tx) {
        store::mark_opened(tx.db, id, tx.now);
        return view_of_draft(tx, require_draft(tx, id).value());
    }));
}

}  // namespace countersign::api
