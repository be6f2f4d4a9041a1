#include "bridge/whatsapp/graph.hpp"

#include <fmt/core.h>

#include "bridge/whatsapp/content.hpp"
#include "bridge/whatsapp/errors.hpp"
#include "core/accounts/throttle.hpp"
#include "core/drafting/extras.hpp"

namespace countersign::whatsapp {
namespace {

constexpr int max_template_pages = 100;

// For a call that sends nothing.
std::string failure_of(const http::reply& answer) {
    if (answer.progress != http::progress::answered) {
        return "WhatsApp could not be reached (" + answer.failure + ").";
    }
    return answer.status == 200 && parse_json(answer.body).is_object() ? "" : outcome_of(answer).cause;
}

json template_content(const json& used) {
    json content{{"name", used.at("name")},
                 {"language", {{"code", used.at("language")}, {"policy", "deterministic"}}}};
    if (!used.at("components").empty()) {
        content["components"] = used.at("components");
    }
    return content;
}

}  // namespace

graph_api::graph_api(const section& own)
    : channel_(own.name),
      api_url_(own.base_url("api_url")),
      version_(own.text("api_version")),
      number_id_(own.text("phone_number_id")),
      business_account_id_(own.text("business_account_id")),
      messaging_account_id_(own.text("messaging_account_id")),
      access_token_(own.text("access_token")) {}

http::call graph_api::call_to(std::string method, std::string_view path) const {
    return {std::move(method),
            fmt::format("{}/{}/{}", api_url_, version_, path),
            {{"Authorization", "Bearer " + access_token_}}};
}

task<send_outcome> graph_api::send(const approved_message& approved, const std::string& file,
                                   http::client& client) const {
    const auto extras = parse_json(approved.extras());
    std::string type = "text";
    json content{{"body", approved.text()}, {"preview_url", false}};
    if (extras.contains("template")) {
        type = "template";
        content = template_content(extras["template"]);
    } else if (extras.contains("file")) {
        const auto mime_type = text_member(extras["file"], "mime_type");
        const auto filename = text_member(extras["file"], "filename");
        auto upload = call_to("POST", number_id_ + "/media");
        upload.timeout = media_timeout;
        std::tie(upload.content_type, upload.body) = http::multipart_form(
            {{"messaging_product", "whatsapp"}, {"type", mime_type}}, {"file", filename, mime_type, file});
        const auto uploaded = co_await client.fetch(std::move(upload));
        content = {{"id", text_member(parse_json(uploaded.body), "id")}};
        if (text_member(content, "id").empty()) {
            co_return outcome_of_upload(outcome_of(uploaded));
        }
        type = is_picture(mime_type) ? "image" : "document";
        if (type == "document") {
            content["filename"] = filename;
        }
        if (!approved.text().empty()) {
            content["caption"] = approved.text();
        }
    }
    json body{{"messaging_product", "whatsapp"},
              {"recipient_type", "individual"},
              {"type", type},
              {type, content},
              {"biz_opaque_callback_data", approved.reference()}};
    if (approved.phone().empty()) {
        body["recipient"] = approved.user_id();
    } else {
        // Without the plus, Meta may put the business's own country code in front.
        body["to"] = (approved.phone().starts_with('+') ? "" : "+") + approved.phone();
    }
    if (!messaging_account_id_.empty()) {
        body["messaging_account_id"] = messaging_account_id_;
    }
    auto sending = call_to("POST", number_id_ + "/messages");
    sending.body = to_text(body);
    co_return outcome_of(co_await client.fetch(std::move(sending)));
}

// A file's URL lasts five minutes, so each attempt asks for a new one.
task<download> graph_api::fetch_media(std::string platform_id, std::filesystem::path save_to,
                                      http::client& client) const {
    auto asked = call_to("GET", http::percent_encode(platform_id));
    const auto described = co_await client.fetch(asked);
    if (auto failure = failure_of(described); !failure.empty()) {
        co_return download{.failure = std::move(failure),
                           .account_fault = outcome_of(described).verdict == send_verdict::account_fault};
    }
    const auto about = parse_json(described.body);
    if (std::cmp_greater(parse_integer(text_member(about, "file_size")).value_or(0), max_media_bytes)) {
        co_return download{"the file is over the limit of 100 MB", false};
    }
    asked.url = text_member(about, "url");
    asked.timeout = media_timeout;
    asked.max_reply_bytes = max_media_bytes;
    asked.save_to = save_to;
    static constexpr std::array<std::string_view, 2> hosts{"lookaside.fbsbx.com", "fbcdn.net"};
    auto outcome = co_await download_from(client, asked, api_url_, hosts);
    outcome.mime_type = text_member(about, "mime_type");
    outcome.sha256 = digest_in_hex(text_member(about, "sha256"));
    co_return outcome;
}

task<result<std::vector<message_template>>> graph_api::list_templates(http::client& client) const {
    if (business_account_id_.empty()) {
        co_return problem{refusal::conflict,
                          "Templates need the channel's `business_account_id` in the settings."};
    }
    std::vector<message_template> listed;
    std::string after;
    for (int page = 0; page < max_template_pages; ++page) {
        // Meta allows a business account 200 in any hour, which can span two of these windows.
        thread_local throttle pages_read(100, std::chrono::hours(1));
        if (!pages_read.admit(business_account_id_, current_time())) {
            co_return problem{refusal::too_many_requests,
                              "The templates have been listed too often. Try again in an hour."};
        }
        // The cursor, not the `next` URL, so that the token goes nowhere else.
        auto asked = call_to("GET", fmt::format("{}/message_templates?limit=100{}{}", business_account_id_,
                                                after.empty() ? "" : "&after=", http::percent_encode(after)));
        asked.max_reply_bytes = 8 << 20;
        const auto answer = co_await client.fetch(std::move(asked));
        if (const auto failure = failure_of(answer); !failure.empty()) {
            co_return problem{refusal::unavailable, "The templates could not be listed. " + failure};
        }
        const auto body = parse_json(answer.body);
        for (const auto& one : elements(body, "data")) {
            listed.push_back({channel_, text_member(one, "name"), text_member(one, "language"),
                              text_member(one, "status"), text_member(one, "category"),
                              to_text(elements(one, "components"))});
        }
        after = text_member(member(member(body, "paging"), "cursors"), "after");
        if (!member(body, "paging").contains("next")) {
            co_return listed;
        }
    }
    co_return problem{refusal::unavailable, "The list of templates does not end."};
}

task<std::string> graph_api::check_access(http::client& client) const {
    co_return failure_of(co_await client.fetch(call_to("GET", number_id_)));
}

}  // namespace countersign::whatsapp
