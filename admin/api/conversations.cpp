#include "core/store/conversations.hpp"
#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/conversation/annotations.hpp"
#include "core/conversation/escalation.hpp"
#include "core/conversation/ownership.hpp"
#include "core/drafting/alternatives.hpp"
#include "core/store/worklist.hpp"

namespace countersign::api {
namespace {

// Answers with the conversation as the change leaves it.
task<http::response> change(const call& made, std::function<result<void>(txn&, row_id)> work) {
    const auto id = made.id();
    co_return http::json_response(co_await made.write([&](txn& tx) {
        work(tx, id).value();
        store::refresh_standing(tx.db, id, tx.now);
        return view_of(tx, require_conversation(tx, id).value());
    }));
}

task<http::response> close_as(const call& made, closing why) {
    return change(made, [&made, why](txn& tx, row_id id) {
        return close_conversation(tx, made.by, id, why, made.optional_id("seen"));
    });
}

}  // namespace

task<http::response> get_conversation(const call& made) {
    constexpr std::int64_t usual_messages = 1000;
    const auto id = made.id();
    const auto wanted = made.page(usual_messages);
    const auto viewers = made.shared.presence.others(id, made.by.person.name, current_time());
    co_return co_await made.office().read([&](txn& tx) {
        auto view = full_view_of(tx, require_conversation(tx, id).value());
        const auto found = store::list_messages(tx.db, id, wanted.before(), wanted.limit + 1);
        const bool more = std::ssize(found) > wanted.limit;
        view["messages"] = json::array();
        for (const auto& stored : std::span(found).subspan(more ? 1 : 0)) {
            view["messages"].push_back(view_of(tx, stored));
        }
        view["earlier"] = more ? json(std::to_string(found[1].id)) : json();
        view["viewers"] = viewers;
        return http::json_response(view);
    });
}

task<http::response> claim_conversation(const call& made) {
    return change(made, [&](txn& tx, row_id id) { return assign_conversation(tx, made.by, id, ""); });
}

task<http::response> assign_to_person(const call& made) {
    return change(
        made, [&](txn& tx, row_id id) { return assign_conversation(tx, made.by, id, made.text("user")); });
}

task<http::response> transfer_to_team(const call& made) {
    return change(made, [&](txn& tx, row_id id) {
        return transfer_conversation(tx, made.by, id, named<team>("team", made.text("team")));
    });
}

task<http::response> resolve_conversation(const call& made) { return close_as(made, closing::resolved); }

task<http::response> mark_no_reply_needed(const call& made) {
    return close_as(made, closing::no_reply_needed);
}

task<http::response> redraft_conversation(const call& made) {
    return change(made, [&](txn& tx, row_id id) { return ask_for_another_draft(tx, made.by, id); });
}

task<http::response> put_tags(const call& made) {
    return change(made, [&](txn& tx, row_id id) { return set_tags(tx, id, made.texts("tags")); });
}

task<http::response> create_note(const call& made) {
    const auto view = co_await made.write(
        [&](txn& tx) { return view_of(tx, write_note(tx, made.by, made.id(), made.text("text")).value()); });
    co_return http::json_response(view, 201);
}

task<http::response> settle_outcome(const call& made) {
    const auto id = made.id();
    co_return http::json_response(co_await made.write([&](txn& tx) {
        settle_unknown(tx, made.by, id, made.required_flag("arrived")).value();
        return view_of(tx, store::find_message(tx.db, id).value());
    }));
}

}  // namespace countersign::api
