#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"

namespace countersign::api {

task<http::response> get_router(const call& made) {
    const auto state = made.shared.chores.current();
    co_return http::json_response(
        {{"updates", state.router_runs}, {"refusal", text_or_null(state.router_refusal)}});
}

task<http::response> get_model(const call& made) {
    const auto [failure, last_answer_at] = made.shared.models.health();
    co_return http::json_response({{"chat", text_or_null(made.shared.general.text("model.chat"))},
                                   {"embeddings", text_or_null(made.shared.general.text("model.embeddings"))},
                                   {"failure", text_or_null(failure)},
                                   {"last_answer_at", last_answer_at}});
}

task<http::response> list_notifiers(const call& made) {
    auto items = json::array();
    for (const auto* target : made.shared.alerters) {
        const auto waiting =
            co_await made.office().read([&](txn& tx) { return store::count_alerts(tx.db, target->name()); });
        const auto& [failure, failing_since, last_delivered_at] = target->health();
        items.push_back({{"name", target->name()},
                         {"healthy", failure.empty()},
                         {"failure", text_or_null(failure)},
                         {"failing_since", failing_since},
                         {"last_delivered_at", last_delivered_at},
                         {"waiting", waiting}});
    }
    co_return http::json_response(page_of(std::move(items)));
}

}  // namespace countersign::api
