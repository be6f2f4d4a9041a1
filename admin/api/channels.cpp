#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/drafting/extras.hpp"
#include "core/store/alerts.hpp"
#include "core/store/outbox.hpp"

namespace countersign::api {
namespace {

constexpr std::chrono::minutes templates_fresh_for(10);

json limit_or_null(std::size_t limit) { return limit == SIZE_MAX ? json() : json(limit); }

channel& channel_named(const call& made) {
    const auto found = made.shared.channels.find(made.path_value);
    if (found == made.shared.channels.end()) {
        refuse(refusal::not_found, "There is no channel of that name in the settings.");
    }
    return *found->second;
}

}  // namespace

task<http::response> list_channels(const call& made) {
    co_return co_await made.office().read([](txn& tx) {
        auto items = json::array();
        for (const auto& [name, rules] : tx.shop.channels) {
            const auto pause = store::find_pause(tx.db, name);
            items.push_back({{"name", name},
                             {"type", rules.type},
                             {"max_characters", limit_or_null(rules.max_characters)},
                             {"max_bytes", limit_or_null(rules.max_bytes)},
                             {"takes_documents", rules.takes_documents},
                             {"paused", pause ? json{{"cause", pause->cause},
                                                     {"since", pause->since},
                                                     {"retry_at", pause->retry_at}}
                                              : json()}});
        }
        return http::json_response(page_of(std::move(items)));
    });
}

task<http::response> check_channel(const call& made) {
    const auto failure = co_await channel_named(made).check_access(made.shared.client);
    co_return http::json_response({{"failure", text_or_null(failure)}});
}

task<http::response> resume_sending(const call& made) {
    channel_named(made);
    co_await made.write([&](txn& tx) { resume_channel(tx, made.path_value, &made.by); });
    co_return done();
}

task<http::response> list_templates(const call& made) {
    auto& account = channel_named(made);
    const auto chore = "templates " + made.path_value;
    const auto synced_at =
        co_await made.office().read([&](txn& tx) { return store::chore_done_at(tx.db, chore); });
    if (synced_at < current_time() - templates_fresh_for || made.request.parameter("refresh") == "true") {
        const auto listed = co_await account.list_templates(made.shared.client);
        if (listed || !synced_at || listed.error().code != refusal::too_many_requests) {
            co_await made.write([&](txn& tx) {
                store::replace_templates(tx.db, made.path_value, listed.value(), tx.now);
                store::mark_chore_done(tx.db, chore, tx.now);
            });
        }
    }
    co_return co_await made.office().read([&](txn& tx) {
        auto items = json::array();
        for (const auto& one : store::approved_templates(tx.db, made.path_value)) {
            const auto form = fill_template(one, json::object());
            items.push_back({{"name", one.name},
                             {"language", one.language},
                             {"category", one.category},
                             {"text", form.text},
                             {"fields", form.fields},
                             {"unsupported", text_or_null(form.unsupported)}});
        }
        return http::json_response(page_of(std::move(items)));
    });
}

}  // namespace countersign::api
