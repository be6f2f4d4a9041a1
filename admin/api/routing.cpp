#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/routing/correction.hpp"

namespace countersign::api {

task<http::response> correct_message(const call& made) {
    const auto id = made.id();
    const auto corrected = from_name<intent>(made.text("intent"));
    if (!corrected || !is_trainable(*corrected)) {
        refuse(refusal::bad_request,
               "`intent` must be one of the five price intents, opt_out, compensation, refund, complaint, "
               "human or other.");
    }
    co_return http::json_response(co_await made.office().write(
        [&](txn& tx) { return view_of(tx, correct_route(tx, made.by, id, *corrected).value()); }));
}

task<http::response> get_router(const call& made) {
    const auto state = made.shared.chores.current();
    co_return http::json_response(
        {{"updates", state.router_runs},
         {"refusal", state.router_refusal.empty() ? json() : json(state.router_refusal)}});
}

task<http::response> list_notifiers(const call& made) {
    auto items = json::array();
    for (const auto* target : made.shared.alerters) {
        const auto waiting =
            co_await made.office().read([&](txn& tx) { return store::count_alerts(tx.db, target->name()); });
        const auto& [failure, failing_since, last_delivered_at] = target->health();
        items.push_back({{"name", target->name()},
                         {"healthy", failure.empty()},
                         {"failure", failure.empty() ? json() : json(failure)},
                         {"failing_since", failing_since},
                         {"last_delivered_at", last_delivered_at},
                         {"waiting", waiting}});
    }
    co_return http::json_response(page_of(std::move(items), std::nullopt));
}

}  // namespace countersign::api
