#include "bridge/whatsapp/webhook.hpp"

#include <re2/re2.h>
#include <span>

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

// Brazil's mobile numbers come with or without their ninth digit, Mexico's with or without a 1, and
// Argentina's a 9.
std::string other_spelling(std::string phone) {
    static const std::array<std::pair<RE2, const char*>, 4> spellings{
        {{R"(^(55\d\d)9([6-9]\d{7})$)", R"(\1\2)"},
         {R"(^(55\d\d)([6-9]\d{7})$)", R"(\19\2)"},
         {R"(^(?:(52)1|(54)9)(\d{10})$)", R"(\1\2\3)"},
         {R"(^52(\d{10})$)", R"(521\1)"}}};
    if (!phone.starts_with('5')) {
        return "";
    }
    for (const auto& [pattern, rewrite] : spellings) {
        if (RE2::Replace(&phone, pattern, rewrite)) {
            return phone;
        }
    }
    return phone.size() == 12 && phone.starts_with("54") ? "549" + phone.substr(2) : "";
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
        const auto outcome = code ? outcome_of_error(*code)
                                  : send_outcome{.cause = "WhatsApp reported a failure with no cause."};
        status.cause = outcome.cause;
        status.consequence = outcome.consequence;
    }
    return status;
}

std::string describe_errors(const json& value) {
    std::string described;
    for (const auto& error : elements(value, "errors")) {
        described += " Error " + text_member(error, "code") + ": " + text_member(error, "title");
    }
    return described;
}

// Reads one change of one entry into the batch.
class change_reader {
public:
    change_reader(const json& entry, const json& change, const delivery& came, inbound_batch& batch)
        : entry_(entry), change_(change), value_(member(change, "value")), came_(came), batch_(batch) {
        // Contacts are joined by id, not by position, and any of their members may be missing.
        for (const auto* holder : {&value_, &member(value_, "standby")}) {
            for (const auto& contact : elements(*holder, "contacts")) {
                contacts_.emplace(text_member(contact, "wa_id"), &contact);
                contacts_.emplace(text_member(contact, "user_id"), &contact);
            }
        }
        contacts_.erase("");
    }

    void read() {
        const auto field = text_member(change_, "field");
        const auto first_new = batch_.messages.size();
        const auto before = batch_.messages.size() + batch_.statuses.size();
        if (field == "messages") {
            read_messages();
        } else if (field == "smb_message_echoes") {
            add_each(value_, "message_echoes", direction::out, message_kind::echo);
        } else if (field == "history" || field == "standby") {
            read_history(field == "standby" ? member(value_, "standby") : value_);
            for (auto& kept : std::span(batch_.messages).subspan(first_new)) {
                kept.on_standby = field == "standby" && kept.direction == direction::in;
            }
        } else if (field == "user_preferences") {
            read_preferences();
        } else if (field == "calls") {
            read_calls();
        } else if (field == "message_template_status_update") {
            read_template_status();
        }
        if (batch_.messages.size() + batch_.statuses.size() == before) {
            const bool expected_content = field == "messages" || field.empty();
            keep_whole(expected_content ? message_kind::unreadable : message_kind::event,
                       expected_content
                           ? "A WhatsApp update with no message in it." + describe_errors(value_)
                           : trim("WhatsApp notice: " + field + " " + text_member(value_, "event")),
                       change_);
        }
    }

private:
    std::string number() const { return text_member(member(value_, "metadata"), "phone_number_id"); }

    void keep_whole(message_kind kind, const std::string& summary, const json& part) {
        const auto configured = came_.channel_by_number.find(number());
        auto kept =
            from_platform(configured == came_.channel_by_number.end() ? came_.channel : configured->second,
                          kind, summary, to_text(part), came_.received_at);
        // The same words at another time are another notice.
        kept.unique_id += text_member(entry_, "id") + ' ' + text_member(entry_, "time");
        batch_.messages.push_back(std::move(kept));
    }

    // Null, with the content kept whole, if it names no customer.
    inbound_message* add(const json& raw, std::string phone, std::string user_id) {
        if (phone.empty() && user_id.empty()) {
            const auto field = text_member(change_, "field");
            keep_whole(
                field == "history" || field == "standby" ? message_kind::event : message_kind::unreadable,
                "A message with no sender.", raw);
            return nullptr;
        }
        const auto configured = came_.channel_by_number.find(number());
        const bool is_ours = configured != came_.channel_by_number.end();
        auto contact = contacts_.find(contacts_.contains(user_id) ? user_id : phone);
        const auto& known = contact == contacts_.end() ? member(raw, "") : *contact->second;
        auto& message = batch_.messages.emplace_back(inbound_message{
            .channel = is_ours ? configured->second : came_.channel,
            .scope = raw.contains("group_id") ? "group " + text_member(raw, "group_id")
                                              : (is_ours ? "" : "number " + number()),
            .phone = phone.empty() ? text_member(known, "wa_id") : std::move(phone),
            .user_id = user_id.empty() ? text_member(known, "user_id") : std::move(user_id),
            .name = text_member(member(known, "profile"),
                                member(known, "profile").contains("name") ? "name" : "username"),
            .unique_id = text_member(raw, "id").empty() ? to_text(raw) : text_member(raw, "id"),
            .kind = message_kind::event,
            .type = text_member(raw, "type"),
            .sent_at = platform_time(text_member(raw, "timestamp"), came_.received_at),
            .platform_id = text_member(raw, "id")});
        message.other_phone = other_spelling(message.phone);
        return &message;
    }

    // `kind`, if given, overrides what the content would make it.
    void add_message(const json& raw, direction way, std::optional<message_kind> kind,
                     const std::string& thread = "") {
        const bool inbound = way == direction::in;
        auto phone = text_member(raw, inbound ? "from" : "to");
        auto user_id = text_member(raw, inbound ? "from_user_id" : "to_user_id");
        if (const auto previous = text_member(member(raw, "system"), "previous_user_id"); !previous.empty()) {
            user_id = previous;
        }
        if (auto& named = thread.find('.') == std::string::npos ? phone : user_id; named.empty()) {
            named = thread;
        }
        auto* message = add(raw, std::move(phone), std::move(user_id));
        if (!message) {
            return;
        }
        read_content(raw, *message);
        if (message->kind != message_kind::words || message->type != "text" || raw.contains("context") ||
            raw.contains("referral")) {
            message->detail = to_text(raw);
        }
        const bool is_placeholder = message->type == "unsupported" || message->type == "media_placeholder" ||
                                    !raw.contains(message->type);
        if (kind == message_kind::history) {
            message->sighting = is_placeholder ? sighting::history_placeholder : sighting::history;
        } else if (is_placeholder) {
            message->sighting = sighting::placeholder;
        }
        message->direction = way;
        // A thumbs-up from the phone app answers nothing, nor is what we cannot read known to.
        const auto meant = meant_type(raw);
        if (kind == message_kind::echo && message->type == "unsupported" &&
            (meant == "edit" || meant == "revoke")) {
            message->effect = meant == "edit" ? effect::replaces : effect::revokes;
        }
        const bool is_own_gesture = kind == message_kind::echo &&
                                    (message->kind == message_kind::gesture ||
                                     (message->type == "unsupported" && message->effect == effect::none));
        message->kind = is_own_gesture ? message_kind::history : kind.value_or(message->kind);
    }

    void add_each(const json& holder, std::string_view key, direction way, std::optional<message_kind> kind) {
        for (const auto& raw : elements(holder, key)) {
            add_message(raw, way, kind);
        }
    }

    void read_messages() {
        for (const auto& raw : elements(value_, "messages")) {
            if (value_.contains("errors") && raw.is_object() && !raw.contains(text_member(raw, "type"))) {
                auto explained = raw;
                explained.emplace("errors", value_["errors"]);
                add_message(explained, direction::in, std::nullopt);
            } else {
                add_message(raw, direction::in, std::nullopt);
            }
        }
        if (value_.contains("errors") && (value_.contains("messages") || value_.contains("statuses"))) {
            keep_whole(message_kind::event, "WhatsApp notice: errors", value_["errors"]);
        }
        for (const auto& raw : elements(value_, "statuses")) {
            if (auto status = read_status(raw)) {
                batch_.statuses.push_back(std::move(*status));
            } else {
                keep_whole(message_kind::event, "WhatsApp notice: an unknown status", raw);
            }
        }
    }

    void read_history(const json& holder) {
        const auto own_number = text_member(member(value_, "metadata"), "display_phone_number");
        for (const auto& part : elements(holder, "history")) {
            for (const auto& thread : elements(part, "threads")) {
                const auto customer = text_member(thread, "id");
                for (const auto& raw : elements(thread, "messages")) {
                    const auto from = text_member(raw, "from");
                    const bool lacks_its_id = customer.find('.') != std::string::npos && from != customer &&
                                              !raw.contains("from_user_id");
                    const bool theirs =
                        customer.empty() || from.empty() || lacks_its_id
                            ? from != own_number && !raw.contains("to") && !raw.contains("to_user_id")
                            : from == customer || text_member(raw, "from_user_id") == customer;
                    add_message(raw, theirs ? direction::in : direction::out, message_kind::history,
                                customer);
                }
            }
        }
        add_each(holder, "messages", direction::in, message_kind::history);
        add_each(holder, "message_echoes", direction::out,
                 text_member(change_, "field") == "standby" ? message_kind::echo : message_kind::history);
    }

    void read_preferences() {
        for (const auto& raw : elements(value_, "user_preferences")) {
            if (auto* message = add(raw, text_member(raw, "wa_id"), text_member(raw, "user_id"))) {
                const auto choice = text_member(raw, "value");
                message->type = "preference";
                message->text = "Preference: " + text_member(raw, "category") + " " + choice;
                if (raw.contains("category") && raw["category"] != "marketing_messages") {
                    continue;
                }
                if (choice == "stop") {
                    message->text = "Stopped marketing messages";
                    message->effect = effect::stops_marketing;
                } else if (choice == "resume" || choice == "signup") {
                    message->text = "Asked for marketing messages";
                    message->effect = effect::resumes_marketing;
                }
            }
        }
    }

    void read_calls() {
        for (const auto& raw : elements(value_, "calls")) {
            const bool theirs = text_member(raw, "direction") == "USER_INITIATED";
            if (auto* message = add(raw, text_member(raw, theirs ? "from" : "to"),
                                    text_member(raw, theirs ? "from_user_id" : "to_user_id"))) {
                message->type = "call";
                message->text = (theirs ? "Their call: " : "Our call: ") + text_member(raw, "event");
                message->unique_id += text_member(raw, "event");
                message->opens =
                    theirs && text_member(raw, "event") != "terminate" ? opening::window : opening::nothing;
            }
        }
    }

    // The notice names no number, so it holds for each channel of its business account.
    void read_template_status() {
        const auto event = text_member(value_, "event");
        const auto [first, last] = came_.channels_by_account.equal_range(text_member(entry_, "id"));
        for (auto found = first; found != last; ++found) {
            batch_.templates.push_back({found->second, text_member(value_, "message_template_name"),
                                        text_member(value_, "message_template_language"),
                                        event == "REINSTATED" || event == "FLAGGED" ? "APPROVED" : event,
                                        platform_time(text_member(entry_, "time"), came_.received_at)});
        }
    }

    const json& entry_;
    const json& change_;
    const json& value_;
    const delivery& came_;
    inbound_batch& batch_;
    std::map<std::string, const json*> contacts_;
};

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
            change_reader(entry, change, came, batch).read();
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
