#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/names.hpp"
#include "core/base/time.hpp"

namespace countersign {

using json = nlohmann::json;

constexpr int max_json_depth = 64;

// Gives a discarded value for text that is not JSON or nests too deeply.
json parse_json(std::string_view text);

// Compact raw UTF-8. Invalid bytes become U+FFFD.
std::string to_text(const json& value);

inline json text_or_null(std::string_view text) { return text.empty() ? json() : json(text); }

template <class Rows, class View>
json views_of(const Rows& rows, View view) {
    auto items = json::array();
    for (const auto& row : rows) {
        items.push_back(view(row));
    }
    return items;
}

// Readers for other parties' JSON: a member that is missing or has another type reads as empty.
const json& member(const json& object, std::string_view key);
const json::array_t& elements(const json& object, std::string_view key);
// Numbers too, since the platforms spell ids and times both ways.
std::string text_member(const json& object, std::string_view key);

}  // namespace countersign

namespace nlohmann {

template <class T>
struct adl_serializer<std::optional<T>> {
    static void to_json(json& target, const std::optional<T>& value) {
        target = value ? json(*value) : json();
    }
};

template <>
struct adl_serializer<countersign::instant> {
    static void to_json(json& target, countersign::instant value) { target = countersign::to_iso(value); }
};

template <class Enum>
struct adl_serializer<Enum, std::enable_if_t<boost::describe::has_describe_enumerators<Enum>::value>> {
    static void to_json(json& target, Enum value) { target = countersign::name_of(value); }
};

}  // namespace nlohmann
