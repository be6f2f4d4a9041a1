#pragma once

#include "admin/server/housekeeper.hpp"
#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "bridge/http/message.hpp"
#include "bridge/notifiers/alerter.hpp"
#include "core/accounts/throttle.hpp"

namespace countersign::api {

// What handlers share. They all run on one thread.
struct context {
    desk& office;
    const channel_map& channels;
    http::client& client;
    const housekeeper& chores;
    std::vector<const alerter*> alerters;
    std::set<std::string> channel_names;
    bool uses_tls = false;
    throttle guesses_by_name{10, std::chrono::minutes(5)};
    throttle guesses_by_address{100, std::chrono::minutes(1)};
};

struct page {
    row_id before = INT64_MAX;
    std::int64_t limit = 0;
};

// One request that has passed its route's access rule. The readers throw `problem_error` on bad input.
struct call {
    context& shared;
    const http::request& request;
    std::string path_value;  // what stood for the route's placeholder
    actor by;
    json body;

    desk& office() const { return shared.office; }
    row_id id() const;
    std::string text(std::string_view name) const;
    std::string optional_text(std::string_view name) const;
    bool flag(std::string_view name) const;
    std::optional<row_id> optional_id(std::string_view name) const;
    api::page page(std::int64_t usual_limit) const;
};

using handler = task<http::response>(const call&);

// A list as the API gives it. `next` is the cursor, if the page was full.
json page_of(json items, std::optional<row_id> next);

// From rows that were asked for with one more than the page's limit.
template <class Row, class View>
json page_from(std::vector<Row> rows, const page& wanted, View view) {
    const bool more = std::ssize(rows) > wanted.limit;
    rows.resize(rows.size() - (more ? 1 : 0));
    auto items = json::array();
    for (const auto& row : rows) {
        items.push_back(view(row));
    }
    return page_of(std::move(items), more ? std::optional(rows.back().id) : std::nullopt);
}

[[noreturn]] void refuse(refusal code, std::string detail);

}  // namespace countersign::api
