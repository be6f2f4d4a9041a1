#pragma once

#include "admin/api/live.hpp"
#include "admin/server/housekeeper.hpp"
#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "bridge/http/message.hpp"
#include "bridge/http/pages.hpp"
#include "bridge/model/drafter.hpp"
#include "bridge/model/writing.hpp"
#include "bridge/notifiers/alerter.hpp"
#include "bridge/oidc/provider.hpp"
#include "core/accounts/credentials.hpp"
#include "core/accounts/throttle.hpp"

namespace countersign::api {

struct writing_job {
    row_id owner = 0;

    std::shared_ptr<writing_progress> progress;
};

// What handlers share. They all run on one thread.
struct context {
    const instance& home;
    desk& office;
    const channel_map& channels;
    http::client& client;
    housekeeper& chores;
    change_feed& feed;
    drafter& drafting;
    model_client& models;  // the drafter's thread's, but for its health
    std::vector<const alerter*> alerters;

    const section& general = home.settings().general;
    bool uses_tls = !general.text("admin.certificate").empty() || general.flag("admin.behind_tls_proxy") ||
                    public_url(general).starts_with("https:");
    std::chrono::seconds sign_in_life = general.duration("admin.sign_in_life");
    std::chrono::seconds idle_limit = general.duration("admin.idle_limit");
    oidc::provider provider{general, public_url(general) + "/api/v1/oidc/callback"};
    http::pages console{shipped_console(), {"index.html", "app.js", "app.css", "icon.svg"}};
    std::string setup_secret = to_hex(random_bytes(24));
    presence_board presence;
    std::map<row_id, writing_job> jobs;
    row_id last_job_id = unix_seconds(current_time());  // so that none is used again after a restart
    asio::thread_pool long_reads{1};  // verifying, exporting and purging, which must not hold up a sign-in
    throttle guesses_by_name{10, std::chrono::minutes(5)};
    throttle guesses_by_address{100, std::chrono::minutes(1)};
};

struct page {
    std::optional<std::int64_t> cursor;
    std::int64_t limit = 0;

    row_id before() const { return cursor.value_or(INT64_MAX); }
};

[[noreturn]] void refuse(refusal code, std::string detail);
[[noreturn]] void refuse_choice(std::string_view field, const std::vector<std::string>& choices);

template <class Enum>
Enum named(std::string_view field, std::string_view given) {
    const auto found = from_name<Enum>(given);
    if (!found) {
        refuse_choice(field, names_of<Enum>());
    }
    return *found;
}

// One request that has passed its route's access rule. The readers throw `problem_error` on bad input.
struct call {
    context& shared;
    const http::request& request;
    std::string path_value;  // what stood for the route's placeholder
    actor by;
    json body;

    desk& office() const { return shared.office; }
    // Refuses a caller who has been disabled, or whose rights have changed, since the request came.
    void require_unchanged_caller(txn& tx) const;
    template <class Work>
    auto write(Work work) const {
        return office().write([this, work = std::move(work)](txn& tx) {
            require_unchanged_caller(tx);
            return work(tx);
        });
    }

    row_id id() const;
    std::string text(std::string_view name) const;
    std::string optional_text(std::string_view name) const;
    bool flag(std::string_view name) const;
    bool required_flag(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    std::optional<row_id> optional_id(std::string_view name) const;
    api::page page(std::int64_t usual_limit) const;

    // From the query.
    std::optional<std::int64_t> number_parameter(std::string_view name) const;
    std::optional<cctz::civil_day> day_parameter(std::string_view name) const;
    template <class Enum>
    Enum choice(std::string_view name, Enum usual) const {
        return request.parameter(name).empty() ? usual : named<Enum>(name, request.parameter(name));
    }
};

using handler = task<http::response>(const call&);

// A list as the API gives it. `next` is the cursor, if the page was full.
json page_of(json items, std::optional<row_id> next = std::nullopt);

inline http::response done() { return http::json_response(json::object()); }

// For the browser to save. It still needs its content.
http::response attachment(std::string_view filename, std::string content_type);

// From rows that were asked for with one more than the page's limit.
template <class Row, class View>
json page_from(std::vector<Row> rows, const page& wanted, View view, std::int64_t Row::* cursor = &Row::id) {
    const bool more = std::ssize(rows) > wanted.limit;
    rows.resize(rows.size() - (more ? 1 : 0));
    return page_of(views_of(rows, view), more ? std::optional(rows.back().*cursor) : std::nullopt);
}

}  // namespace countersign::api
