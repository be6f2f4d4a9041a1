#include "core/guard/lexicon.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string.hpp>

#include "config/yaml.hpp"
#include "core/text/language_pack.hpp"

namespace countersign {
namespace {

// Words are written as comma-separated lines.
template <class Meaning>
void add_words(phrase_table<Meaning>& table, const yaml_value& lines, const Meaning& meaning) {
    for (const auto& line : lines.items()) {
        std::vector<std::string> words;
        for (const auto& word :
             boost::split(words, boost::replace_all_copy(line.text(), "，", ","), boost::is_any_of(","))) {
            if (!table.add(word, meaning)) {
                line.refuse("an empty entry; separate words with single commas");
            }
        }
    }
}

double number_in(const std::string& text, const yaml_value& place) {
    double value = 0;
    if (!RE2::FullMatch(text, R"((-?\d+(?:\.\d+)?))", &value)) {
        place.refuse(fmt::format("`{}` must be a number", text));
    }
    return value;
}

// A unit is named by itself, or as a multiple of another: "1000 g".
void add_units(phrase_table<unit_word>& table, const yaml_value& kinds) {
    kinds.allow_keys(names_of<figure_kind>());
    for (const auto& [kind, units] : kinds.entries()) {
        for (const auto& [name, words] : units.entries()) {
            unit_word meaning{from_name<figure_kind>(kind).value(), name};
            RE2::FullMatch(name, R"(([\d.]+) (.+))", &meaning.factor, &meaning.unit);
            add_words(table, words, meaning);
        }
    }
}

}  // namespace

lexicon::lexicon(const std::filesystem::path& instance) : lists(names_of<word_list>().size()) {
    auto keys = names_of<word_list>();
    keys.insert(keys.end(), {"numbers", "multipliers", "adjustments", "points", "joiners", "units",
                             "prefixes", "months", "fixed", "offers", "asides", "private_remarks"});
    std::vector<std::string> offer_patterns;
    std::vector<std::string> aside_patterns;
    std::vector<std::string> private_patterns;
    for (const auto& found : pack_files(instance, "figures.yaml")) {
        const yaml_value root(found.file);
        root.allow_keys(keys);
        for (const auto& [key, role] : {std::pair("numbers", numeral_role::value),
                                        {"multipliers", numeral_role::multiplier},
                                        {"adjustments", numeral_role::adjustment}}) {
            for (const auto& [value, words] : root[key].entries()) {
                add_words(numerals, words, {role, number_in(value, words)});
            }
        }
        add_words(numerals, root["points"], {numeral_role::point});
        add_words(numerals, root["joiners"], {numeral_role::joiner});
        add_units(units, root["units"]);
        add_units(prefixes, root["prefixes"]);
        for (const auto& [month, words] : root["months"].entries()) {
            add_words(months, words, static_cast<int>(number_in(month, words)));
        }
        root["fixed"].allow_keys(names_of<figure_kind>());
        for (const auto& [kind, words] : root["fixed"].entries()) {
            add_words(fixed, words, from_name<figure_kind>(kind).value());
        }
        for_each_name<word_list>([&](word_list list, std::string_view name) {
            add_words(lists[static_cast<std::size_t>(list)], root[name], std::string());
        });
        add_patterns(offer_patterns, root["offers"]);
        add_patterns(aside_patterns, root["asides"]);
        add_patterns(private_patterns, root["private_remarks"]);
    }
    offers = compile_patterns(fmt::to_string(fmt::join(offer_patterns, "|")));
    asides = fmt::to_string(fmt::join(aside_patterns, "|"));
    private_remarks = fmt::to_string(fmt::join(private_patterns, "|"));
}

}  // namespace countersign
