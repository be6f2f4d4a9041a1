#include "bridge/whatsapp/content.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>

namespace countersign::whatsapp {
namespace {

using content = std::pair<message_kind, std::string>;

std::string join_lines(std::vector<std::string> lines) {
    std::erase(lines, "");
    return fmt::to_string(fmt::join(lines, "\n"));
}

bool has_file(const std::string& type) {
    return type == "image" || type == "video" || type == "document" || type == "audio" || type == "sticker";
}

content words_or(message_kind otherwise, std::string text) {
    return {text.empty() ? otherwise : message_kind::words, std::move(text)};
}

std::string form_answers(const json& reply) {
    const auto answers = parse_json(text_member(reply, "response_json"));
    if (!answers.is_object()) {
        return {};
    }
    std::vector<std::string> lines;
    for (const auto& [field, answer] : answers.items()) {
        if (field != "flow_token") {
            lines.push_back(fmt::format("{}: {}", field,
                                        answer.is_string() ? answer.get<std::string>() : to_text(answer)));
        }
    }
    return join_lines(lines);
}

content read_interactive(const json& body) {
    const auto type = text_member(body, "type");
    const auto& reply = member(body, type);
    if (type == "call_permission_reply") {
        return {message_kind::event, "Call permission: " + text_member(reply, "response")};
    }
    return words_or(message_kind::unreadable,
                    type == "nfm_reply"
                        ? form_answers(reply)
                        : join_lines({text_member(reply, "title"), text_member(reply, "description")}));
}

std::string describe_cards(const json& raw) {
    std::vector<std::string> lines;
    for (const auto& card : elements(raw, "contacts")) {
        lines.push_back(text_member(member(card, "name"), "formatted_name"));
        for (const auto& phone : elements(card, "phones")) {
            lines.push_back(text_member(phone, "phone"));
        }
    }
    return join_lines(lines);
}

std::string describe_order(const json& order) {
    std::vector<std::string> lines{text_member(order, "text")};
    for (const auto& item : elements(order, "product_items")) {
        lines.push_back(fmt::format("{} × {} at {} {}", text_member(item, "quantity"),
                                    text_member(item, "product_retailer_id"), text_member(item, "item_price"),
                                    text_member(item, "currency")));
    }
    return join_lines(lines);
}

content read_body(const json& raw) {
    const auto type = text_member(raw, "type");
    const auto& body = member(raw, type);
    if (type == "text") {
        return words_or(message_kind::unreadable, text_member(body, "body"));
    }
    if (type == "image" || type == "video" || type == "document" || type == "audio") {
        return words_or(message_kind::attachment, text_member(body, "caption"));
    }
    if (type == "button") {
        return words_or(message_kind::unreadable, text_member(body, "text"));
    }
    if (type == "interactive") {
        return read_interactive(body);
    }
    if (type == "edit") {
        return read_body(member(body, "message"));
    }
    if (type == "order") {
        return {message_kind::order, describe_order(body)};
    }
    if (type == "location") {
        return {message_kind::attachment,
                join_lines({text_member(body, "name"), text_member(body, "address"),
                            body.contains("latitude")
                                ? text_member(body, "latitude") + ", " + text_member(body, "longitude")
                                : ""})};
    }
    if (type == "contacts") {
        return {message_kind::attachment, describe_cards(raw)};
    }
    if (type == "sticker" || type == "reaction") {
        return {message_kind::gesture, text_member(body, "emoji")};
    }
    if (type == "system" || type == "revoke") {
        return {message_kind::event, type == "revoke" ? "Deleted a message" : text_member(body, "body")};
    }
    return {message_kind::unreadable, ""};
}

std::string describe_context(const json& raw) {
    const auto& context = member(raw, "context");
    const auto& product = member(context, "referred_product");
    const auto& ad = member(raw, "referral");
    const auto& errors = elements(raw, "errors");
    return join_lines({member(context, "frequently_forwarded") == true ? "Forwarded many times." : "",
                       member(context, "forwarded") == true ? "Forwarded." : "",
                       product.is_null() ? ""
                                         : fmt::format("About the product {} in catalogue {}.",
                                                       text_member(product, "product_retailer_id"),
                                                       text_member(product, "catalog_id")),
                       ad.is_null() ? ""
                                    : fmt::format("From the ad \"{}\": {} {}", text_member(ad, "headline"),
                                                  text_member(ad, "body"), text_member(ad, "source_url")),
                       errors.empty() ? ""
                                      : fmt::format("WhatsApp could not pass this on: {} ({}).",
                                                    text_member(errors.front(), "title"),
                                                    text_member(errors.front(), "code"))});
}

void read_references(const json& raw, const json& body, inbound_message& message) {
    const auto& type = message.type;
    message.about = text_member(member(raw, "context"), "id");
    if (type == "reaction") {
        message.about = text_member(body, "message_id");
    } else if (type == "edit" || type == "revoke") {
        message.about = text_member(body, "original_message_id");
        message.effect = type == "edit" ? effect::replaces : effect::revokes;
        if (message.about.empty()) {
            message.effect = effect::none;
            message.kind = message_kind::unreadable;
            message.text.clear();
        }
    } else if (type == "system") {
        message.new_phone = text_member(body, body.contains("new_wa_id") ? "new_wa_id" : "wa_id");
        message.new_user_id = text_member(body, "user_id");
        const bool changed = text_member(body, "type") != "customer_identity_changed" &&
                             !(message.new_phone + message.new_user_id).empty();
        message.effect = changed ? effect::changes_identity : effect::none;
    }
}

}  // namespace

std::string digest_in_hex(const std::string& given) {
    constexpr std::size_t digest_bytes = 32;
    if (given.size() == 2 * digest_bytes) {
        return boost::to_lower_copy(given);
    }
    const auto decoded = from_base64(given);
    return decoded && decoded->size() == digest_bytes ? to_hex(*decoded) : "";
}

std::string meant_type(const json& raw) {
    const auto type = text_member(raw, "type");
    return type == "unsupported" ? text_member(member(raw, type), "type") : type;
}

void read_content(const json& raw, inbound_message& message) {
    const auto& type = message.type;
    const auto& body = member(raw, type);
    std::tie(message.kind, message.text) = read_body(raw);
    message.context = describe_context(raw);
    message.is_tapped = type == "button" || type == "interactive";
    // Whether a reaction or an edit opens the window is not documented, so they do not count.
    const auto meant = meant_type(raw);
    const bool by_hand =
        text_member(member(body, "call_permission_reply"), "response_source") == "user_action";
    message.opens = (message.kind == message_kind::event && !by_hand) || meant == "reaction" ||
                            meant == "edit" || meant == "revoke" ||
                            (meant == "system" && type == "unsupported")
                        ? opening::nothing
                        : opening::window;
    if (has_file(type)) {
        message.file = {text_member(body, "id"), text_member(body, "mime_type"),
                        text_member(body, "filename"), digest_in_hex(text_member(body, "sha256")),
                        type == "audio"};
    } else if (has_file(text_member(member(body, "message"), "type"))) {
        message.file.emplace();  // an edited caption, whose file came with the original
    }
    read_references(raw, body, message);
}

}  // namespace countersign::whatsapp
