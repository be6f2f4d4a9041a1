#include "bridge/channel.hpp"

#include <fmt/core.h>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

#include "bridge/wechat/channel.hpp"
#include "bridge/whatsapp/channel.hpp"

namespace countersign {

std::span<const channel_kind* const> channel_kinds() {
    static const std::array kinds{&whatsapp::kind(), &wechat::kind()};
    return kinds;
}

const channel_kind& kind_of(const section& configured) {
    return **std::find_if(channel_kinds().begin(), channel_kinds().end(),
                          [&](const channel_kind* kind) { return kind->type == configured.type; });
}

channel_map open_channels(const settings& all) {
    channel_map opened;
    for (const auto& configured : all.channels) {
        opened[configured.name] = kind_of(configured).open(configured, all);
    }
    return opened;
}

send_outcome outcome_of_silence(const http::reply& silent, std::string_view platform) {
    if (silent.progress == http::progress::not_sent) {
        return {send_verdict::not_sent,
                fmt::format("{} could not be reached ({}).", platform, silent.failure)};
    }
    return {send_verdict::unknown, fmt::format("{} did not answer ({}).", platform, silent.failure)};
}

instant platform_time(std::string_view seconds, instant fallback) {
    constexpr std::int64_t year_2200 = 7'258'118'400;
    const auto value = parse_integer(seconds);
    return value && *value > 0 && *value < year_2200 ? instant(std::chrono::seconds(*value)) : fallback;
}

bool is_platform_url(const std::string& url, const std::string& api_url,
                     std::span<const std::string_view> domains) {
    if (!is_safe_url(url)) {
        return false;
    }
    const auto parsed = boost::urls::parse_uri(url).value();
    const auto host = "." + parsed.host();
    const auto is_under = [&](std::string_view domain) { return host.ends_with(fmt::format(".{}", domain)); };
    return parsed.encoded_origin() == boost::urls::parse_uri(api_url)->encoded_origin() ||
           (parsed.scheme_id() == boost::urls::scheme::https && !parsed.has_port() &&
            std::any_of(domains.begin(), domains.end(), is_under));
}

task<download> download_from(http::client& client, http::call asked, std::string api_url,
                             std::span<const std::string_view> domains) {
    constexpr int max_redirects = 3;
    for (int hop = 0; hop <= max_redirects; ++hop) {
        if (!is_platform_url(asked.url, api_url, domains)) {
            co_return download{"the file is not at one of the platform's hosts", false};
        }
        const auto answer = co_await client.fetch(asked);
        const auto location = boost::urls::parse_uri_reference(answer.headers.get("Location"));
        if (answer.status / 100 != 3 || !location) {
            co_return download_outcome(answer);
        }
        boost::urls::url next;
        asked.url = boost::urls::resolve(boost::urls::parse_uri(asked.url).value(), *location, next)
                        ? std::string(next.buffer())
                        : "";
    }
    co_return download{"too many redirects", false};
}

download download_outcome(const http::reply& answer) {
    if (answer.progress != http::progress::answered) {
        return {answer.failure, answer.failure.find("limit") == std::string::npos};
    }
    return {.failure = answer.status == 200 ? "" : fmt::format("HTTP {}", answer.status),
            .mime_type = std::string(answer.headers.get("Content-Type"))};
}

download download_outcome(const send_outcome& refused) {
    return {.failure = refused.cause, .account_fault = refused.verdict == send_verdict::account_fault};
}

send_outcome outcome_of_upload(const send_outcome& failed) {
    const bool undecided =
        failed.verdict == send_verdict::unknown || failed.verdict == send_verdict::accepted;
    return {undecided ? send_verdict::not_sent : failed.verdict,
            "The file could not be uploaded. " + failed.cause};
}

}  // namespace countersign
