#include "config/settings_table.hpp"

#include <re2/re2.h>
#include <nlohmann/json.hpp>

#include "config/values.hpp"

namespace countersign {
namespace forms {
namespace {

template <auto Parse>
bool parses(std::string_view value) {
    return Parse(value).has_value();
}

template <std::int64_t Least, std::int64_t Most>
bool between(std::string_view value) {
    const auto number = parse_integer(value);
    return number && *number >= Least && *number <= Most;
}

}  // namespace

const value_form text{"text", [](std::string_view) { return true; }};
const value_form file{"a file's path", text.accepts};
const value_form token{"one word of printable ASCII characters",
                       [](std::string_view value) { return RE2::FullMatch(value, "[!-~]+"); }};
const value_form digits{"digits only",
                        [](std::string_view value) { return RE2::FullMatch(value, "[0-9]+"); }};
const value_form flag{"true or false", parses<parse_flag>};
const value_form seconds{"a whole number of seconds from 0 to 3600", between<0, 3600>};
const value_form count{"a whole number from 1 to 1000000", between<1, 1'000'000>};
const value_form duration{"a length of time such as 30s, 15m or 6h", [](std::string_view value) {
                              return parse_duration(value).value_or(std::chrono::seconds()).count() > 0;
                          }};
// Taking "6m" for minutes would erase nearly everything.
const value_form age{"a number of days, such as 180d; a bare `m` could mean months or minutes",
                     [](std::string_view value) {
                         return duration.accepts(value) && !value.ends_with('m') && !value.ends_with('M');
                     }};
const value_form address{"an IP address and a port, such as 127.0.0.1:8080", parses<parse_listen_address>};
const value_form url{"an https URL (plain http only to loopback)", is_safe_url};
const value_form link{"an http or https URL",
                      [](std::string_view value) { return RE2::FullMatch(value, "https?://[!-~]+"); }};
const value_form proxy{
    "an HTTP proxy's URL, such as http://user:password@proxy.example:3128", [](std::string_view value) {
        return RE2::FullMatch(value,
                              R"(http://(?:[\w.~%:!$&*+,;=-]+@)?(?:[\w.-]+|\[[\w:]+\])(?::\d{1,5})?/?)");
    }};
const value_form time_zone{"a time zone such as Asia/Kolkata", parses<parse_time_zone>};
const value_form time_of_day{"a time of day such as \"09:00\" or \"20:30\"", parses<parse_time_of_day>};
const value_form hours{
    "opening hours such as \"Mon-Sat 10:00-20:00, Sun 11:00-17:00\", with times such as 01:00, 18:30 or "
    "6:30pm",
    parses<parse_opening_hours>};

const value_form json_object{
    R"(a JSON object in quotes, such as '{"temperature": 0.3}')",
    [](std::string_view value) { return nlohmann::json::parse(value, nullptr, false).is_object(); }};

}  // namespace forms

std::span<const setting> general_settings() {
    static constexpr setting rows[] = {
        {"shop.time_zone", &forms::time_zone, "localtime"},
        {"shop.hours", &forms::hours, "00:00-24:00"},
        {"webhooks.listen", &forms::address, "127.0.0.1:8080"},
        {"webhooks.certificate", &forms::file},
        {"webhooks.key", &forms::file},
        {"webhooks.public_url", &forms::link},
        {"webhooks.max_connections", &forms::count, "4096"},
        {"webhooks.read_timeout", &forms::duration, "15s"},
        {"admin.listen", &forms::address, "127.0.0.1:8081"},
        {"admin.certificate", &forms::file},
        {"admin.key", &forms::file},
        {"admin.max_connections", &forms::count, "2048"},
        {"admin.read_timeout", &forms::duration, "15s"},
        {"admin.behind_tls_proxy", &forms::flag, "false"},
        {"admin.public_url", &forms::link},
        {"admin.sign_in_life", &forms::duration, "12h"},
        {"admin.idle_limit", &forms::duration, "2h"},
        {"oidc.issuer", &forms::url},
        {"oidc.client_id", &forms::token},
        {"oidc.client_secret", &forms::token, "", presence::optional, secrecy::secret},
        {"oidc.label", &forms::text, "single sign-on"},
        {"oidc.scopes", &forms::text, "openid profile email"},
        {"oidc.groups_claim", &forms::token, "groups"},
        {"oidc.admin_groups", &forms::text},
        {"oidc.operator_groups", &forms::text},
        {"oidc.sales_groups", &forms::text},
        {"oidc.front_desk_groups", &forms::text},
        {"oidc.auditor_groups", &forms::text},
        {"audit.checkpoint_every", &forms::duration, "10m"},
        {"audit.deliver_every", &forms::duration, "24h"},
        {"digest.morning", &forms::time_of_day, "09:00"},
        {"digest.evening", &forms::time_of_day, "20:00"},
        {"retention.messages", &forms::age},
        {"retention.media", &forms::age},
        {"sending.undo_seconds", &forms::seconds, "3"},
        {"outbound.timeout", &forms::duration, "15s"},
        {"outbound.ca_file", &forms::file},
        {"outbound.proxy", &forms::proxy, "", presence::optional, secrecy::secret},
        {"model.url", &forms::url},
        {"model.api_key", &forms::token, "", presence::optional, secrecy::secret},
        {"model.chat", &forms::text},
        {"model.embeddings", &forms::text},
        {"model.embeddings_url", &forms::url},
        {"model.embeddings_api_key", &forms::token, "", presence::optional, secrecy::secret},
        {"model.transcription", &forms::text},
        {"model.transcription_url", &forms::url},
        {"model.transcription_api_key", &forms::token, "", presence::optional, secrecy::secret},
        {"model.timeout", &forms::duration, "3s"},
        {"model.calls_per_minute", &forms::count, "60"},
        {"model.max_tokens", &forms::count, "400"},
        {"model.token_limit_field", &forms::token, "max_tokens"},
        {"model.extra_fields", &forms::json_object, "{}"},
        {"rates.max_age", &forms::duration, "6h"},
        {"escalations.remind_after", &forms::duration, "15m"},
        {"escalations.warn_before_window", &forms::duration, "2h"},
        {"drafting.reset_after", &forms::duration, "6h"},
    };
    return rows;
}

}  // namespace countersign
