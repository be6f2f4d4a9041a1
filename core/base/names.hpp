#pragma once

#include <algorithm>
#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// An enumerator's name is its spelling in the database, the API and files, less a trailing underscore.
namespace countersign {

template <class Enum, class Visit>
void for_each_name(Visit visit) {
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto described) {
        const std::string_view name = described.name;
        visit(described.value, name.substr(0, name.size() - (name.ends_with('_') ? 1 : 0)));
    });
}

template <class Enum>
std::string_view name_of(Enum value) {
    std::string_view found;
    for_each_name<Enum>(
        [&](Enum candidate, std::string_view name) { found = candidate == value ? name : found; });
    return found;
}

template <class Enum>
std::optional<Enum> from_name(std::string_view wanted) {
    static const auto table = [] {
        std::vector<std::pair<std::string_view, Enum>> named;
        for_each_name<Enum>([&](Enum value, std::string_view name) { named.emplace_back(name, value); });
        return named;
    }();
    const auto found = std::ranges::find(table, wanted, &std::pair<std::string_view, Enum>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

template <class Enum>
std::vector<std::string> names_of() {
    std::vector<std::string> names;
    for_each_name<Enum>([&](Enum, std::string_view name) { names.emplace_back(name); });
    return names;
}

}  // namespace countersign
