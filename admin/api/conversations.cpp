#include <fmt/format.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/conversation/escalation.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/conversations.hpp"
#include "core/store/inbox.hpp"

namespace countersign::api {
namespace {

task<http::response> close_as(const call& made, closing why) {
    const auto id = made.id();
    const auto seen = made.optional_id("seen");
    co_return http::json_response(co_await made.office().write([&](txn& tx) {
        close_conversation(tx, made.by, id, why, seen).value();
        return view_of(tx, require_conversation(tx, id).value());
    }));
}

}  // namespace

task<http::response> get_status(const call& made) {
    const auto counts = co_await made.office().read([](txn& tx) { return store::count_intake(tx.db); });
    co_return http::json_response({{"received", counts.received}, {"backlog", counts.backlog}});
}

task<http::response> list_conversations(const call& made) {
    const auto wanted = made.page(50);
    const auto queue_name = made.request.parameter("queue");
    const auto queue = queue_name.empty() ? store::queue::all : from_name<store::queue>(queue_name);
    if (!queue) {
        refuse(refusal::bad_request,
               fmt::format("`queue` must be one of: {}.", fmt::join(names_of<store::queue>(), ", ")));
    }
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(
            page_from(store::list_conversations(tx.db, *queue, wanted.before, wanted.limit + 1, tx.now),
                      wanted, [&](const conversation& chat) { return view_of(tx, chat); }));
    });
}

task<http::response> get_conversation(const call& made) {
    constexpr std::int64_t usual_messages = 1000;
    const auto id = made.id();
    const auto wanted = made.page(usual_messages);
    co_return co_await made.office().read([&](txn& tx) {
        auto view = full_view_of(tx, require_conversation(tx, id).value());
        const auto found = store::list_messages(tx.db, id, wanted.before, wanted.limit + 1);
        const bool more = std::ssize(found) > wanted.limit;
        view["messages"] = json::array();
        for (const auto& stored : std::span(found).subspan(more ? 1 : 0)) {
            view["messages"].push_back(view_of(tx, stored));
        }
        view["earlier"] = more ? json(std::to_string(found[1].id)) : json();
        return http::json_response(view);
    });
}

task<http::response> assign_conversation(const call& made) {
    const auto id = made.id();
    const auto name = made.request.path.ends_with("/claim") ? "" : made.text("user");
    co_return http::json_response(co_await made.office().write([&](txn& tx) {
        assign_escalation(tx, made.by, id, name).value();
        return view_of(tx, require_conversation(tx, id).value());
    }));
}

task<http::response> resolve_conversation(const call& made) { return close_as(made, closing::resolved); }

task<http::response> mark_no_reply_needed(const call& made) {
    return close_as(made, closing::no_reply_needed);
}

task<http::response> erase_conversation(const call& made) {
    const auto id = made.id();
    co_await made.office().write([&](txn& tx) { erase_customer(tx, id, "requested", &made.by).value(); });
    co_await made.office().compute([&] { made.office().empty_log(); });
    co_return http::json_response(json::object());
}

task<http::response> settle_outcome(const call& made) {
    const auto id = made.id();
    if (!member(made.body, "arrived").is_boolean()) {
        refuse(refusal::bad_request, "The body needs `arrived`: true or false.");
    }
    co_return http::json_response(co_await made.office().write([&](txn& tx) {
        settle_unknown(tx, made.by, id, made.flag("arrived")).value();
        return view_of(tx, store::find_message(tx.db, id).value());
    }));
}

}  // namespace countersign::api
