#include "bridge/wechat/fields.hpp"

#include <re2/re2.h>

#include <boost/algorithm/string.hpp>
#include <pugixml.hpp>

namespace countersign::wechat {
namespace {

constexpr unsigned xml_options =
    pugi::parse_cdata | pugi::parse_escapes | pugi::parse_ws_pcdata_single | pugi::parse_doctype;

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

}  // namespace

std::optional<json> read_fields(std::string_view body) {
    if (const auto first = body.find_first_not_of(" \t\r\n");
        first != std::string_view::npos && body[first] == '{') {
        auto fields = parse_json(body);
        return fields.is_object() ? std::optional(std::move(fields)) : std::nullopt;
    }
    // WeChat does not escape what the customer typed, so all from such a field's first opening tag to its
    // last closing one is their text, and the parser never sees it.
    static const RE2 typed_field("<(Content|Title|Description|Label|Recognition)>");
    std::string skeleton;
    std::map<std::string, std::string> typed;
    re2::StringPiece rest(body);
    for (std::string name; typed.size() < 5;) {
        const auto* from = rest.data();
        if (!RE2::FindAndConsume(&rest, typed_field, &name)) {
            break;
        }
        skeleton.append(from, rest.data());
        const auto end = std::string_view(rest).rfind("</" + name + ">");
        if (end == std::string_view::npos ||
            !typed.emplace(name, read_typed_field(std::string_view(rest).substr(0, end))).second) {
            return read_xml(body);
        }
        rest.remove_prefix(end);
    }
    auto fields = read_xml(skeleton.append(rest.data(), rest.size()));
    for (const auto& [name, text] : typed) {
        if (fields && fields->contains(name)) {
            (*fields)[name] = text;
        }
    }
    return fields;
}

}  // namespace countersign::wechat
