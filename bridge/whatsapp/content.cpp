#include "bridge/whatsapp/content.hpp"

#include <fmt/format.h>

namespace countersign::whatsapp {
namespace {

using content = std::pair<message_kind, std::string>;

std::string join_lines(std::vector<std::string> lines) {
    std::erase(lines, "");
    return fmt::to_string(fmt::join(lines, "\n"));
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

}  // namespace

content read_content(const json& raw) {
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
        return read_content(member(body, "message"));
    }
    if (type == "order") {
        return {message_kind::order, describe_order(body)};
    }
    if (type == "location") {
        return {message_kind::attachment,
                join_lines({text_member(body, "name"), text_member(body, "address"),
                            text_member(body, "latitude") + ", " + text_member(body, "longitude")})};
    }
    if (type == "contacts") {
        return {message_kind::attachment, describe_cards(raw)};
    }
    if (type == "sticker" || type == "reaction") {
        return {message_kind::gesture, text_member(body, "emoji")};
    }
    if (type == "system" || type == "revoke") {
        return {message_kind::event, text_member(body, "body")};
    }
    return {message_kind::unreadable, ""};
}

}  // namespace countersign::whatsapp
