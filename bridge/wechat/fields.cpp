#include "bridge/wechat/fields.hpp"

#include <re2/re2.h>

#include <boost/algorithm/string.hpp>
#include <pugixml.hpp>

namespace countersign::wechat {
namespace {

constexpr std::string_view sender_tag = "<FromUserName>";
constexpr unsigned xml_options =
    pugi::parse_cdata | pugi::parse_escapes | pugi::parse_ws_pcdata_single | pugi::parse_doctype;

bool is_json(std::string_view body) {
    return body.substr(std::min(body.find_first_not_of(" \t\r\n"), body.size())).starts_with('{');
}

std::optional<json> read_xml(std::string_view xml) {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size(), xml_options, pugi::encoding_utf8) ||
        document.first_child() != document.last_child() || document.first_child() != document.child("xml")) {
        return std::nullopt;
    }
    auto fields = json::object();
    for (const auto& element : document.first_child()) {
        std::string text;
        for (const auto& piece : element) {
            text += piece.value();
        }
        if (element.type() == pugi::node_element && !fields.emplace(element.name(), std::move(text)).second) {
            return std::nullopt;
        }
    }
    return fields;
}

std::string read_typed_field(std::string_view inner) {
    constexpr std::string_view opening = "<![CDATA[";
    constexpr std::string_view closing = "]]>";
    const auto trimmed = boost::trim_copy(std::string(inner));
    if (trimmed.starts_with(opening) && trimmed.ends_with(closing)) {
        return boost::erase_all_copy(
            trimmed.substr(opening.size(), trimmed.size() - opening.size() - closing.size()), "]]><![CDATA[");
    }
    const auto escaped = read_xml("<xml><text>" + std::string(inner) + "</text></xml>");
    return escaped && inner.find('<') == std::string_view::npos ? text_member(*escaped, "text")
                                                                : std::string(inner);
}

// WeChat does not escape what the customer typed, so all from such a field's first opening tag to its last
// closing one is their text, and the parser never sees it. Also says whether the sender comes before or
// after all of that.
std::pair<std::optional<json>, bool> read_around_typed_fields(std::string_view body) {
    static const RE2 typed_field(R"(<(Content|Title|Description|Url|Label|Recognition)>)");
    std::string skeleton;
    std::map<std::string, std::string> typed;
    bool sender_came_first = false;
    re2::StringPiece rest(body);
    std::string name;
    for (const auto* from = rest.data(); RE2::FindAndConsume(&rest, typed_field, &name); from = rest.data()) {
        skeleton.append(from, rest.data());
        sender_came_first =
            typed.empty() ? skeleton.find(sender_tag) != std::string::npos : sender_came_first;
        const std::string_view inner(rest);
        const auto after_cdata =
            inner.starts_with("<![CDATA[") ? inner.rfind("]]></" + name + ">") : std::string_view::npos;
        const auto end =
            after_cdata == std::string_view::npos ? inner.rfind("</" + name + ">") : after_cdata + 3;
        if (end == std::string_view::npos ||
            !typed.emplace(name, read_typed_field(inner.substr(0, end))).second) {
            return {};
        }
        rest.remove_prefix(end);
    }
    auto fields = read_xml(skeleton.append(rest.data(), rest.size()));
    if (!fields) {
        return {};
    }
    for (const auto& [field, text] : typed) {
        if (fields->contains(field)) {
            (*fields)[field] = text;
        }
    }
    return {std::move(fields),
            sender_came_first || std::string_view(rest).find(sender_tag) != std::string_view::npos};
}

}  // namespace

std::optional<json> read_fields(std::string_view body) {
    if (is_json(body)) {
        auto fields = parse_json(body);
        return fields.is_object() ? std::optional(std::move(fields)) : std::nullopt;
    }
    auto [fields, sender_is_outermost] = read_around_typed_fields(body);
    // With a sender between two typed fields, a second one leaves it open which was typed.
    if (!sender_is_outermost && body.find(sender_tag) != body.rfind(sender_tag)) {
        return std::nullopt;
    }
    return fields ? fields : read_xml(body);
}

std::vector<std::string> ciphertexts_in(std::string_view body) {
    static const RE2 ciphertext(R"re((?:<Encrypt>\s*(?:<!\[CDATA\[)?|"Encrypt"\s*:\s*")([\w+/=\\]+))re");
    std::vector<std::string> found;
    re2::StringPiece rest(!is_json(body) && body.find("<!DOCTYPE") < body.find("<xml") ? "" : body);
    for (std::string text; RE2::FindAndConsume(&rest, ciphertext, &text);) {
        // JSON may escape any of its characters.
        const auto unescaped =
            text.find('\\') == std::string::npos ? json(text) : parse_json('"' + text + '"');
        found.push_back(unescaped.is_string() ? unescaped.get<std::string>() : "");
    }
    return found;
}

}  // namespace countersign::wechat
