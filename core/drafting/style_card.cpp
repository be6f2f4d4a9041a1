#include "core/drafting/style_card.hpp"

#include <fmt/format.h>

#include <re2/re2.h>
#include <boost/algorithm/string.hpp>

#include "config/values.hpp"
#include "config/yaml.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

std::string required_text(const yaml_value& given, std::string_view name) {
    if (given.text().empty()) {
        given.refuse(fmt::format("`{}` is missing or empty", name));
    }
    return given.text();
}

void read_phrases(style_card& card, const yaml_value& by_language, const std::vector<std::string>& codes) {
    by_language.allow_keys(codes);
    for (const auto& [code, phrases] : by_language.entries()) {
        phrases.allow_keys(names_of<phrase>());
        for (const auto& [name, text] : phrases.entries()) {
            card.phrases[code][from_name<phrase>(name).value()] = required_text(text, name);
        }
        if (card.phrases[code][phrase::rate].find("{rates}") == std::string::npos) {
            phrases["rate"].refuse("`rate` needs {rates} where the rates go");
        }
    }
}

topic read_topic(const std::string& name, const yaml_value& given, const std::vector<std::string>& codes) {
    given.allow_keys({"keywords", "slots"});
    topic read{name};
    for (const auto& keyword : phrases_in(given["keywords"])) {
        read.keywords.add(keyword, keyword);
    }
    for (const auto& [slot_name, details] : given["slots"].entries()) {
        details.allow_keys({"pattern", "ask"});
        details["ask"].allow_keys(codes);
        std::vector<std::string> patterns;
        add_patterns(patterns, details["pattern"]);
        if (patterns.empty() || details["ask"].entries().empty()) {
            details.refuse(fmt::format("the slot `{}` needs a `pattern` and an `ask`", slot_name));
        }
        auto& added =
            read.slots.emplace_back(slot_name, compile_patterns(fmt::to_string(fmt::join(patterns, "|"))));
        for (const auto& [code, question] : details["ask"].entries()) {
            added.questions[code] = required_text(question, code);
        }
    }
    return read;
}

void read_voice(style_card& card, const yaml_value& root) {
    for (const auto& [key, field] : {std::pair("shop_name", &card.shop_name),
                                     {"address", &card.address},
                                     {"punctuation", &card.punctuation},
                                     {"emoji", &card.emoji},
                                     {"closing", &card.closing}}) {
        *field = root[key].missing() ? *field : root[key].text();
    }
    for (const auto& [key, field] : {std::pair("shortest_sentence", &card.shortest_sentence),
                                     {"longest_sentence", &card.longest_sentence},
                                     {"banned_percent", &card.banned_percent}}) {
        const auto number = root[key].missing() ? static_cast<std::int64_t>(*field)
                                                : parse_integer(root[key].text()).value_or(-1);
        if (number < 0) {
            root[key].refuse(fmt::format("`{}` must be a whole number", key));
        }
        *field = number;
    }
    card.banned_words = phrases_in(root["banned_words"]);
    if (!root["examples"].missing()) {
        card.examples.clear();
    }
    for (const auto& exchange : root["examples"].items()) {
        exchange.allow_keys({"customer", "reply"});
        card.examples.emplace_back(required_text(exchange["customer"], "customer"),
                                   required_text(exchange["reply"], "reply"));
    }
}

// Splits at any kind of comma and at line ends, and drops list marks and quotation marks.
std::vector<std::string> split_phrases(const std::vector<std::string>& typed) {
    static const RE2 separator("，|、|；|;|\t|\n");
    static const RE2 list_number(R"((?m)^\s*\d{1,3}(?:[.)] |、))");
    static const RE2 decoration(R"(^(?:[•·*-] |[•·"“-])+|[。.!！"”]+$)");
    static const RE2 quoted(R"(\s*["“]([^"“”]+[,，][^"“”]+)["”]\s*)");
    std::vector<std::string> phrases;
    for (auto listed : typed) {
        RE2::GlobalReplace(&listed, list_number, "");
        if (std::string whole; RE2::FullMatch(listed, quoted, &whole)) {
            phrases.push_back(whole);
            continue;
        }
        RE2::GlobalReplace(&listed, separator, ",");
        std::vector<std::string> parts;
        for (const auto& part : boost::split(parts, listed, boost::is_any_of(","))) {
            RE2::GlobalReplace(&phrases.emplace_back(trim(part)), decoration, "");
        }
    }
    std::erase(phrases, "");
    return phrases;
}

}  // namespace

const std::string& style_card::wording(phrase wanted, const std::string& customer_language) const {
    return phrases.at(phrases.contains(customer_language) ? customer_language : language).at(wanted);
}

style_card read_style_card(const text_file& file, const std::vector<language_pack>& packs) {
    style_card card;
    std::vector<std::string> codes;
    for (const auto& pack : packs) {
        card.phrases[pack.code] = pack.phrases;
        codes.push_back(pack.code);
    }
    const yaml_value root({file.name, decode_text_file(file)});
    root.allow_keys({"language", "phrases", "rate_labels", "shop_name", "address", "punctuation", "emoji",
                     "closing", "shortest_sentence", "longest_sentence", "banned_percent", "banned_words",
                     "examples", "allow_sourced_weights", "topics", "tags"});
    card.language =
        root["language"].missing() ? card.language : boost::to_lower_copy(root["language"].text());
    if (!card.phrases.contains(card.language)) {
        root["language"].refuse(fmt::format("`language` must be one of: {}", fmt::join(codes, ", ")));
    }
    read_phrases(card, root["phrases"], codes);
    read_voice(card, root);
    for (const auto& [name, label] : root["rate_labels"].entries()) {
        card.rate_labels[name] = required_text(label, name);
    }
    card.allow_sourced_weights = root["allow_sourced_weights"].flag(false);
    for (const auto& [name, given] : root["topics"].entries()) {
        card.topics.push_back(read_topic(name, given, codes));
    }
    for (const auto& [name, keywords] : root["tags"].entries()) {
        for (const auto& keyword : phrases_in(keywords)) {
            card.tags[name].add(keyword, keyword);
        }
    }
    return card;
}

std::vector<std::string> phrases_in(const yaml_value& list) {
    for (const auto& item : list.items()) {
        if (item.joins_lines()) {
            item.refuse(
                "these lines would be read as one phrase; begin each with a dash and a space, one under "
                "another");
        }
    }
    return split_phrases(list.texts());
}

std::vector<std::string> read_blocklist(const text_file& file) {
    std::vector<std::string> lines;
    for_each_line(decode_text_file(file), [&](std::size_t, std::string_view line) {
        // "#1" is a claim, not a comment.
        static const RE2 ranking(R"(^#\d(?:\D|$))");
        if (!line.starts_with('#') || RE2::PartialMatch(line, ranking)) {
            lines.emplace_back(line.substr(0, line.find(" #")));
        }
    });
    return split_phrases(lines);
}

}  // namespace countersign
