#include "config/yaml.hpp"

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "config/edit_distance.hpp"
#include "config/values.hpp"

namespace countersign {
namespace {

// What word processors and Chinese input methods make of YAML's punctuation.
std::string with_plain_punctuation(std::string text) {
    static const std::array<std::pair<RE2, const char*>, 4> mends{
        {{R"(\r\n?)", "\n"},
         {R"((?m)^( *)(?:\t|\x{3000}))", R"(\1  )"},
         {R"((?m)^( *(?:[a-z_]+:|-)?)\x{A0})", R"(\1 )"},
         {R"((?m)^( *[a-z_]+)： ?)", R"(\1: )"}}};
    static const RE2 curly_quoted(R"((?m)^( *(?:- |[a-z_]+: ) *)“([^“”"\\\n]*)” *$)");
    // A pass mends one step of each line's indentation.
    for (int depth = 0, mended = 1; depth < 32 && mended > 0; ++depth) {
        mended = 0;
        for (const auto& [typed, plain] : mends) {
            mended += RE2::GlobalReplace(&text, typed, plain);
        }
    }
    RE2::GlobalReplace(&text, curly_quoted, R"(\1"\2")");
    return text;
}

YAML::Node parse_yaml(const text_file& file) {
    try {
        const auto documents = YAML::LoadAll(with_plain_punctuation(file.content));
        for (std::size_t index = 1; index < documents.size(); ++index) {
            if (!documents[index].IsNull()) {
                throw YAML::Exception(documents[index].Mark(), "a `---` line above starts a second document");
            }
        }
        return documents.empty() ? YAML::Node() : documents.front();
    } catch (const YAML::Exception& error) {
        throw input_error(file.name, error.mark.line + 1,
                          fmt::format("not valid YAML: {}. Indent with spaces, and put quotes around text "
                                      "that holds a colon",
                                      error.msg));
    }
}

}  // namespace

yaml_value::yaml_value(const text_file& file) : file_(file.name), node_(parse_yaml(file)) {}

yaml_value::yaml_value(std::string file, const YAML::Node& node, std::size_t line)
    : file_(std::move(file)), node_(node), line_(line) {}

bool yaml_value::missing() const { return node_.IsNull(); }

bool yaml_value::is_map() const { return node_.IsMap(); }

yaml_value yaml_value::operator[](std::string_view key) const {
    for (const auto& [name, value] : entries()) {
        if (name == key) {
            return value;
        }
    }
    return {file_, YAML::Node(), line_};
}

std::string yaml_value::text() const {
    if (!missing() && !node_.IsScalar()) {
        refuse("expected a single value here");
    }
    return missing() ? std::string() : node_.Scalar();
}

bool yaml_value::flag(bool if_missing) const {
    const auto value = missing() ? if_missing : parse_flag(text());
    if (!value) {
        refuse("expected true or false here");
    }
    return *value;
}

std::vector<yaml_value> yaml_value::items() const {
    std::vector<yaml_value> found;
    if (node_.IsSequence()) {
        for (const auto& item : node_) {
            found.push_back({file_, item, static_cast<std::size_t>(item.Mark().line) + 1});
        }
    } else if (!missing()) {
        found.push_back(*this);
    }
    return found;
}

std::vector<std::string> yaml_value::texts() const {
    std::vector<std::string> found;
    for (const auto& item : items()) {
        found.push_back(item.text());
    }
    return found;
}

std::vector<std::pair<std::string, yaml_value>> yaml_value::entries() const {
    if (!missing() && !is_map()) {
        refuse("expected `name: value` entries here, with a space after each colon");
    }
    std::vector<std::pair<std::string, yaml_value>> found;
    std::set<std::string> seen;
    for (const auto& entry : node_) {
        const yaml_value value(file_, entry.second, static_cast<std::size_t>(entry.first.Mark().line) + 1);
        if (!seen.insert(entry.first.Scalar()).second) {
            value.refuse(fmt::format("`{}` is given twice; merge the two", entry.first.Scalar()));
        }
        found.emplace_back(entry.first.Scalar(), value);
    }
    return found;
}

void yaml_value::allow_keys(const std::vector<std::string>& valid) const {
    for (const auto& [key, value] : entries()) {
        if (std::find(valid.begin(), valid.end(), key) == valid.end()) {
            // After a missing space the value is part of the key, and it may be a secret.
            const auto shown = key.substr(0, key.find_first_of(":= "));
            value.refuse(
                fmt::format("unknown key `{}`; did you mean `{}`?", shown, nearest_name(shown, valid)));
        }
    }
}

void yaml_value::refuse(std::string_view cause) const { throw input_error(file_, line_, cause); }

std::string nearest_name(std::string_view name, const std::vector<std::string>& valid) {
    const auto lower = boost::to_lower_copy(std::string(name.substr(0, 100)));
    return *std::min_element(valid.begin(), valid.end(), [&](const auto& left, const auto& right) {
        return edit_distance(lower, left) < edit_distance(lower, right);
    });
}

}  // namespace countersign
