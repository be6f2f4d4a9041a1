#pragma once

#include "bridge/desk.hpp"
#include "bridge/http/message.hpp"
#include "core/accounts/throttle.hpp"

namespace countersign::api {

// What handlers share. They all run on one thread.
struct context {
    desk& office;
    std::function<void()> wake_senders;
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
    std::optional<row_id> optional_id(std::string_view name) const;
    api::page page(std::int64_t usual_limit) const;
};

using handler = task<http::response>(const call&);

// A list as the API gives it. `next` is the cursor, if the page was full.
json page_of(json items, std::optional<row_id> next);

[[noreturn]] void refuse(refusal code, std::string detail);

}  // namespace countersign::api
