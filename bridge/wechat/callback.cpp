#include "bridge/wechat/callback.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "bridge/channel.hpp"
#include "bridge/wechat/emoticons.hpp"
#include "bridge/wechat/fields.hpp"
#include "core/text/unicode.hpp"

namespace countersign::wechat {
namespace {

std::pair<message_kind, std::string> read_content(const std::string& type, const json& fields) {
    static const RE2 sticker_placeholder(
        R"([【\[](?:收到不支持的消息类型，暂无法显示|收到不支援的訊息類型，無法顯示|Unsupported [Mm]essage)[】\]])");
    const auto field = [&](std::string_view name) { return to_valid_utf8(text_member(fields, name)); };
    if (type == "text" && !field("Content").empty()) {
        return {RE2::FullMatch(field("Content"), sticker_placeholder) ? message_kind::gesture
                                                                      : message_kind::words,
                field("Content")};
    }
    if (type == "event") {
        return {message_kind::event, field("Event")};
    }
    if (type == "location") {
        return {message_kind::attachment,
                fmt::format("{}\n{}, {}", field("Label"), field("Location_X"), field("Location_Y"))};
    }
    if (type == "link") {
        return {message_kind::attachment,
                fmt::format("{}\n{}\n{}", field("Title"), field("Description"), field("Url"))};
    }
    if (type == "image" || type == "voice" || type == "video" || type == "shortvideo" || type == "file") {
        return {message_kind::attachment, field("Title")};
    }
    return {message_kind::unreadable, ""};
}

}  // namespace

inbound_message read_callback(const std::string& channel, const std::string& body, instant received_at) {
    const auto fields = read_fields(body).value_or(json());
    const auto field = [&](std::string_view name) { return text_member(fields, name); };
    if (field("FromUserName").empty()) {
        return from_platform(channel, message_kind::unreadable,
                             "A signed callback that Countersign cannot read.", body, received_at);
    }
    // MsgId alone has collided between users, and two events can share a second.
    inbound_message message{
        .channel = channel,
        .user_id = field("FromUserName"),
        .unique_id = fmt::format("{}\n{}\n{}\n{}\n{}", field("FromUserName"), field("CreateTime"),
                                 field("MsgId"), field("Event"), field("EventKey")),
        .type = field("MsgType"),
        .sent_at = platform_time(field("CreateTime"), received_at)};
    std::tie(message.kind, message.text) = read_content(message.type, fields);
    if (message.kind != message_kind::words) {
        message.detail = body;
    } else if (auto words = with_emoji(message.text); words != message.text) {
        message.words = std::move(words);
    }
    return message;
}

}  // namespace countersign::wechat
