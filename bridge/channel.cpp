#include "bridge/channel.hpp"

#include <fmt/core.h>

#include "bridge/wechat/channel.hpp"
#include "bridge/whatsapp/channel.hpp"

namespace countersign {

std::span<const channel_kind* const> channel_kinds() {
    static const std::array kinds{&whatsapp::kind(), &wechat::kind()};
    return kinds;
}

const channel_kind& kind_of(const section& configured) {
    return **std::find_if(channel_kinds().begin(), channel_kinds().end(),
                          [&](const channel_kind* kind) { return kind->rules.type == configured.type; });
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

}  // namespace countersign
