#include "bridge/whatsapp/webhook.hpp"

#include <re2/re2.h>

#include "bridge/channel.hpp"
#include "bridge/whatsapp/content.hpp"
#include "bridge/whatsapp/errors.hpp"
#include "core/text/unicode.hpp"

namespace countersign::whatsapp {
namespace {

// Half an emoji in one customer's text must not cost the rest of the batch.
std::string without_broken_characters(const std::string& body) {
    static const RE2 escape(R"((\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..)|\\u[dD][89a-fA-F]..)");
    auto mended = to_valid_utf8(body);
    RE2::GlobalReplace(&mended, escape, R"(\1)");
    return mended;
}

// Contacts are joined by id, not by position, and any of their members may be missing.
class contact_book {
public:
    explicit contact_book(const json& value) {
        for (const auto& contact : elements(value, "contacts")) {
            for (const auto* key : {"wa_id", "user_id"}) {
                by_id_.emplace(text_member(contact, key), &contact);
            }
        }
        by_id_.erase("");
    }

    void complete(inbound_message& message) const {
        auto found = by_id_.find(message.user_id);
        if (found == by_id_.end()) {
            found = by_id_.find(message.phone);
        }
        if (found != by_id_.end()) {
            const auto& contact = *found->second;
            message.phone = message.phone.empty() ? text_member(contact, "wa_id") : message.phone;
            message.user_id = message.user_id.empty() ? text_member(contact, "user_id") : message.user_id;
            message.name = text_member(member(contact, "profile"), "name");
        }
    }

private:
    std::map<std::string, const json*> by_id_;
};

inbound_message read_one_message(const json& raw, const json& value, const contact_book& contacts,
                                 const delivery& came) {
    const auto number = text_member(member(value, "metadata"), "phone_number_id");
    const auto configured = came.channel_by_number.find(number);
    inbound_message message{
        .channel = configured == came.channel_by_number.end() ? came.channel : configured->second,
        .phone = text_member(raw, "from"),
        .user_id = text_member(raw, "from_user_id"),
        .unique_id = text_member(raw, "id"),
        .type = text_member(raw, "type"),
        .sent_at = platform_time(text_member(raw, "timestamp"), came.received_at)};
    if (message.phone.empty() && message.user_id.empty()) {
        return from_platform(came.channel, message_kind::unreadable, "A message with no sender.",
                             to_text(raw), came.received_at);
    }
    contacts.complete(message);
    if (raw.contains("group_id")) {
        message.scope = "group " + text_member(raw, "group_id");
    } else if (configured == came.channel_by_number.end()) {
        message.scope = "number " + number;
    }
    std::tie(message.kind, message.text) = read_content(raw);
    message.has_attachment =
        member(raw, message.type).contains("mime_type") || member(raw, message.type).contains("caption");
    if (message.kind != message_kind::words || message.type != "text" || raw.contains("context") ||
        raw.contains("referral")) {
        message.detail = to_text(raw);
    }
    if (message.unique_id.empty()) {
        message.unique_id = to_text(raw);
    } else if (message.type == "unsupported") {
        // The real content can follow under the same id.
        message.unique_id += " placeholder";
    }
    return message;
}

std::optional<delivery_status> read_status(const json& raw) {
    const auto name = text_member(raw, "status");
    const auto state = name == "played" ? send_state::read : from_name<send_state>(name);
    if (!state || *state < send_state::sent || text_member(raw, "id").empty()) {
        return std::nullopt;
    }
    delivery_status status{text_member(raw, "id"), text_member(raw, "biz_opaque_callback_data"), *state};
    if (state == send_state::failed) {
        const auto& errors = elements(raw, "errors");
        const auto code = errors.empty() ? std::nullopt : parse_integer(text_member(errors.front(), "code"));
        status.cause = code ? outcome_of_error(*code).cause : "WhatsApp reported a failure with no cause.";
    }
    return status;
}

void read_change(const json& change, const delivery& came, inbound_batch& batch) {
    const auto keep_whole = [&](message_kind kind, const std::string& summary, const json& part) {
        batch.messages.push_back(from_platform(came.channel, kind, summary, to_text(part), came.received_at));
    };
    const auto field = text_member(change, "field");
    const auto& value = member(change, "value");
    if (field != "messages") {
        return keep_whole(field.empty() ? message_kind::unreadable : message_kind::event,
                          "WhatsApp notice: " + field, change);
    }
    const contact_book contacts(value);
    for (const auto& raw : elements(value, "messages")) {
        batch.messages.push_back(read_one_message(raw, value, contacts, came));
    }
    for (const auto& raw : elements(value, "statuses")) {
        if (auto status = read_status(raw)) {
            batch.statuses.push_back(std::move(*status));
        } else {
            keep_whole(message_kind::event, "WhatsApp notice: an unknown status", raw);
        }
    }
    if (elements(value, "messages").empty() && elements(value, "statuses").empty()) {
        keep_whole(message_kind::unreadable, "A WhatsApp update with no message in it.", change);
    }
}

}  // namespace

inbound_batch split_webhook(const std::string& body, const delivery& came) {
    auto root = parse_json(body);
    if (root.is_discarded()) {
        root = parse_json(without_broken_characters(body));
    }
    inbound_batch batch;
    const auto keep_unreadable = [&](std::string_view content) {
        batch.messages.push_back(from_platform(came.channel, message_kind::unreadable,
                                               "A signed webhook that Countersign cannot read.", content,
                                               came.received_at));
    };
    for (const auto& entry : elements(root, "entry")) {
        for (const auto& change : elements(entry, "changes")) {
            read_change(change, came, batch);
        }
        if (elements(entry, "changes").empty()) {
            keep_unreadable(to_text(entry));
        }
    }
    if (elements(root, "entry").empty()) {
        keep_unreadable(body);
    }
    return batch;
}

}  // namespace countersign::whatsapp
