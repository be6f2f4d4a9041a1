#include "core/drafting/knowledge.hpp"

#include <cmath>

#include "core/base/json.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::pair<std::string_view, std::string source::*> source_members[] = {
    {"ref", &source::ref},   {"id", &source::id},           {"title", &source::title},
    {"text", &source::text}, {"checked", &source::checked}, {"valid_until", &source::valid_until}};

}  // namespace

json sources_to_json(std::span<const source> sources) {
    auto list = json::array();
    for (const auto& one : sources) {
        auto& object = list.emplace_back(json{{"type", one.type}});
        for (const auto& [name, field] : source_members) {
            if (!(one.*field).empty()) {
                object[name] = one.*field;
            }
        }
    }
    return list;
}

std::string sources_to_text(std::span<const source> sources) { return to_text(sources_to_json(sources)); }

std::vector<source> sources_from_text(std::string_view text) {
    std::vector<source> sources;
    for (const auto& object : parse_json(text)) {
        auto& one = sources.emplace_back(from_name<source_type>(text_member(object, "type")).value());
        for (const auto& [name, field] : source_members) {
            one.*field = text_member(object, name);
        }
    }
    return sources;
}

json to_json_list(const std::vector<search_hit>& hits) {
    auto list = json::array();
    for (const auto& [found, score] : hits) {
        list.push_back(
            {{"source", sources_to_json({&found, 1}).front()}, {"score", std::round(score * 1000) / 1000}});
    }
    return list;
}

std::size_t reading_length(std::string_view text) {
    std::size_t length = 0;
    for_each_character(text, [&](char32_t character, std::size_t, std::size_t) {
        length += character >= U'\x2E80' ? 3 : 1;
    });
    return length;
}

}  // namespace countersign
