#include <fmt/format.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/store/conversations.hpp"
#include "core/store/search.hpp"
#include "core/store/webhooks.hpp"
#include "core/store/worklist.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

task<http::response> search(const call& made, std::string text, store::queue queue, page wanted) {
    constexpr std::size_t max_characters = 200;
    constexpr std::int64_t indexed_at_once = 500;
    static constexpr std::int64_t max_results = 1000;
    if (count_characters(text) > max_characters) {
        refuse(refusal::bad_request, fmt::format("`q` takes up to {} characters.", max_characters));
    }
    for (auto left =
             co_await made.office().read([](txn& tx) { return store::count_unindexed_messages(tx.db); });
         left > 0; left -= indexed_at_once) {
        co_await made.write([](txn& tx) { store::index_messages(tx.db, indexed_at_once); });
    }
    co_return co_await made.office().read([&](txn& tx) {
        const auto first = std::min(wanted.cursor.value_or(0), max_results);
        const auto last = std::min(first + wanted.limit, max_results);
        const auto found = store::search_conversations(tx.db, text, last + 1, [&](row_id id) {
            const auto standing = store::standing_of(tx.db, id);
            return queue == store::queue::all ||
                   (standing.is_in(queue) &&
                    (queue != store::queue::mine || standing.assignee_id == made.by.person.id));
        });
        auto items = json::array();
        for (auto index = first; index < std::min(last, std::ssize(found)); ++index) {
            const auto& [conversation_id, message_id] = found[index];
            items.push_back(view_of(tx, store::find_conversation(tx.db, conversation_id).value()));
            if (message_id) {
                items.back()["preview"] = preview_of(store::find_message(tx.db, *message_id).value());
            }
        }
        return http::json_response(page_of(std::move(items), std::ssize(found) > last && last < max_results
                                                                 ? std::optional(last)
                                                                 : std::nullopt));
    });
}

// One stream's state between its events.
struct event_stream {
    context& shared;
    credential proof;
    std::shared_ptr<change_feed::listener> listener;
    instant last_written;
    bool ended = false;

    task<std::optional<std::string>> next() {
        // A burst becomes a few events. Commands in other processes can end a credential, so it is polled.
        constexpr std::chrono::milliseconds least_gap(30);
        constexpr std::chrono::milliseconds check_interval(500);
        constexpr std::chrono::seconds heartbeat_interval(10);
        if (ended) {
            co_return std::nullopt;
        }
        co_await sleep_for(last_written + least_gap - current_time());
        const auto happened = co_await listener->next(check_interval);
        ended = !co_await shared.office.read(
            [&](txn& tx) { return is_still_valid(tx.db, tx.now, proof.id, shared.idle_limit); });
        if (!ended && happened.empty() && current_time() - last_written < heartbeat_interval) {
            co_return "";
        }
        last_written = current_time();
        if (ended || happened.empty()) {
            co_return ended ? "event: ended\ndata: {}\n\n" : ":\n\n";
        }
        co_return fmt::format("retry: 1000\nevent: changed\ndata: {}\n\n",
                              to_text({{"conversations", happened.conversations},
                                       {"everything", happened.everything},
                                       {"arrivals", happened.arrivals}}));
    }
};

}  // namespace

task<http::response> get_status(const call& made) {
    const auto counts = co_await made.office().read([](txn& tx) { return store::count_intake(tx.db); });
    co_return http::json_response({{"received", counts.received}, {"backlog", counts.backlog}});
}

task<http::response> count_queues(const call& made) {
    co_return co_await made.office().read([&](txn& tx) {
        json counts;
        for_each_name<store::queue>([&](store::queue one, std::string_view name) {
            if (one != store::queue::all) {
                counts[name] = store::count_queue(tx.db, one, made.by.person.id);
            }
        });
        return http::json_response(counts);
    });
}

task<http::response> list_conversations(const call& made) {
    const auto wanted = made.page(50);
    const auto queue = made.choice("queue", store::queue::all);
    if (auto text = trim(to_valid_utf8(made.request.parameter("q"))); !text.empty()) {
        co_return co_await search(made, std::move(text), queue, wanted);
    }
    co_return co_await made.office().read([&](txn& tx) {
        if (queue == store::queue::all) {
            return http::json_response(
                page_from(store::list_conversations(tx.db, wanted.before(), wanted.limit + 1), wanted,
                          [&](const conversation& chat) { return view_of(tx, chat); }));
        }
        return http::json_response(page_from(
            store::list_queue(tx.db, queue, made.by.person.id, wanted.cursor.value_or(0), wanted.limit + 1),
            wanted,
            [&](const store::standing& one) {
                return view_of(tx, store::find_conversation(tx.db, one.conversation_id).value());
            },
            &store::standing::place));
    });
}

task<http::response> stream_events(const call& made) {
    const auto stream = std::make_shared<event_stream>(made.shared, made.by.proof, made.shared.feed.listen());
    if (!stream->listener) {
        refuse(refusal::too_many_requests, "Too many event streams are open. Close some tabs.");
    }
    co_return http::response{.content_type = "text/event-stream",
                             .headers = {{"X-Accel-Buffering", "no"}},
                             .next_piece = [stream] { return stream->next(); }};
}

task<http::response> note_presence(const call& made) {
    const auto id = made.id();
    auto& board = made.shared.presence;
    if (board.note(id, made.by.person.name, made.flag("present"), current_time())) {
        made.shared.feed.publish({{id}});
    }
    co_return http::json_response({{"viewers", board.others(id, made.by.person.name, current_time())}});
}

}  // namespace countersign::api
