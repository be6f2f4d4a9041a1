#include "bridge/wechat/callback.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include "bridge/channel.hpp"
#include "bridge/wechat/emoticons.hpp"
#include "bridge/wechat/fields.hpp"
#include "core/text/unicode.hpp"

namespace countersign::wechat {
namespace {

using field_reader = std::function<std::string(std::string_view)>;

void read_event(inbound_message& message, const field_reader& field) {
    static const std::map<std::string, std::pair<std::string_view, opening>> known{
        {"subscribe", {"Followed the account", opening::brief_window}},
        {"unsubscribe", {"Unfollowed the account", opening::nothing}},
        {"scan", {"Scanned a QR code", opening::brief_window}},
        {"click", {"Tapped a menu item", opening::brief_window}},
        {"scancode_push", {"Scanned a code from the menu", opening::brief_window}},
        {"scancode_waitmsg", {"Scanned a code from the menu", opening::brief_window}},
        {"view", {"Opened a link from the menu", opening::nothing}},
        {"location", {"Shared their position", opening::nothing}}};
    const auto event = boost::to_lower_copy(field("Event"));
    const auto found = known.find(event);
    const auto particular =
        event == "location" ? field("Latitude") + ", " + field("Longitude") : field("EventKey");
    message.kind = message_kind::event;
    message.text = fmt::format("{}{}{}", found == known.end() ? field("Event") : found->second.first,
                               particular.empty() ? "" : ": ", particular);
    message.opens = found == known.end() ? opening::nothing : found->second.second;
    message.effect = event == "unsubscribe" ? effect::unsubscribes : effect::none;
}

void read_text(inbound_message& message, const field_reader& field) {
    static const RE2 sticker_placeholder(
        R"([【\[](?:收到不支持的消息类型，暂无法显示|收到不支援的訊息類型，無法顯示|Unsupported [Mm]essage)[】\]])");
    message.text = field("Content");
    message.kind =
        RE2::FullMatch(message.text, sticker_placeholder) ? message_kind::gesture : message_kind::words;
    if (auto words = with_emoji(message.text); words != message.text) {
        message.words = std::move(words);
    }
    if (!field("bizmsgmenuid").empty()) {
        message.opens = opening::brief_window;
        message.context = "Tapped in a menu message.";
        message.is_tapped = true;
    }
}

void read_content(inbound_message& message, const field_reader& field) {
    static const std::map<std::string, std::string> mime_types{
        {"image", "image/jpeg"}, {"voice", "audio/amr"}, {"video", "video/mp4"}, {"shortvideo", "video/mp4"}};
    const auto& type = message.type;
    message.kind = message_kind::attachment;
    message.opens = opening::window;
    if (type == "event") {
        read_event(message, field);
    } else if (type == "text" && !field("Content").empty()) {
        read_text(message, field);
    } else if (mime_types.contains(type)) {
        message.text = field("Recognition");
        message.kind = message.text.empty() ? message_kind::attachment : message_kind::words;
        message.file = {
            .platform_id = field("MediaId"),
            .mime_type = boost::iequals(field("Format"), "speex") ? "audio/speex" : mime_types.at(type),
            .is_voice = type == "voice" && message.text.empty()};
    } else if (type == "location") {
        message.text = fmt::format("{}\n{}, {}", field("Label"), field("Location_X"), field("Location_Y"));
    } else if (type == "link") {
        message.text = fmt::format("{}\n{}\n{}", field("Title"), field("Description"), field("Url"));
    } else if (type == "file") {
        message.text = field("Title");
        message.context = "WeChat gives no way to download this file.";
    } else {
        message.kind = message_kind::unreadable;
    }
    if (!field("MsgDataId").empty()) {
        message.context = "Sent from article " + field("MsgDataId") + ".";
    }
}

}  // namespace

inbound_message read_callback(const std::string& channel, const std::string& body, instant received_at) {
    const auto fields = read_fields(body).value_or(json());
    const auto field = [&](std::string_view name) { return to_valid_utf8(text_member(fields, name)); };
    if (field("FromUserName").empty()) {
        return from_platform(channel, message_kind::unreadable,
                             "A signed callback that Countersign cannot read.", body, received_at);
    }
    // MsgId alone has collided between users, and two events can share a second.
    inbound_message message{
        .channel = channel,
        .user_id = field("FromUserName"),
        .unique_id = fmt::format("{}\n{}\n{}{}\n{}\n{}", field("FromUserName"), field("CreateTime"),
                                 field("MsgId"), field("MsgID"), field("Event"), field("EventKey")),
        .type = field("MsgType"),
        .sent_at = platform_time(field("CreateTime"), received_at),
        .platform_id = field("MsgId")};
    // Another system's delivery report must not bring back an OpenID that has been erased.
    if (boost::iends_with(field("Event"), "JOBFINISH") || boost::iends_with(field("Event"), "_sent_event")) {
        auto report = from_platform(channel, message_kind::event, field("Event") + ": " + field("Status"), "",
                                    received_at);
        report.unique_id = message.unique_id;
        return report;
    }
    read_content(message, field);
    if (message.kind != message_kind::words) {
        message.detail = body;
    }
    return message;
}

}  // namespace countersign::wechat
