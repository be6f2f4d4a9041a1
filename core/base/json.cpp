#include "core/base/json.hpp"

#include <algorithm>

namespace countersign {
namespace {

// Copying and printing a value recurse, so depth is bounded while it is parsed.
class shallow_parser : public nlohmann::detail::json_sax_dom_parser<json> {
public:
    explicit shallow_parser(json& target) : json_sax_dom_parser(target, false) {}

    bool start_object(std::size_t size) {
        return ++depth_ <= max_json_depth && json_sax_dom_parser::start_object(size);
    }
    bool start_array(std::size_t size) {
        return ++depth_ <= max_json_depth && json_sax_dom_parser::start_array(size);
    }
    bool end_object() { return depth_-- > 0 && json_sax_dom_parser::end_object(); }
    bool end_array() { return depth_-- > 0 && json_sax_dom_parser::end_array(); }

private:
    int depth_ = 0;
};

}  // namespace

json parse_json(std::string_view text) {
    json value;
    shallow_parser parser(value);
    return json::sax_parse(text, &parser) ? std::move(value) : json(json::value_t::discarded);
}

std::string to_text(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

const json& member(const json& object, std::string_view key) {
    static const json nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

const json::array_t& elements(const json& object, std::string_view key) {
    static const json::array_t nothing;
    const auto& value = member(object, key);
    return value.is_array() ? value.get_ref<const json::array_t&>() : nothing;
}

std::string text_member(const json& object, std::string_view key) {
    const auto& value = member(object, key);
    if (value.is_string()) {
        return value.get<std::string>();
    }
    return value.is_number() ? value.dump() : std::string();
}

}  // namespace countersign
