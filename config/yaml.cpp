#include "config/yaml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "config/edit_distance.hpp"
#include "config/values.hpp"

namespace countersign {

yaml_value::yaml_value(const text_file& file) : file_(file.name), node_(parse_yaml(file)) {}

yaml_value::yaml_value(std::string file, std::shared_ptr<const yaml_node> node, std::size_t line)
    : file_(std::move(file)), node_(std::move(node)), line_(line) {}

bool yaml_value::missing() const { return node_->is == yaml_node::shape::missing; }

bool yaml_value::is_map() const { return node_->is == yaml_node::shape::map; }

yaml_value yaml_value::operator[](std::string_view key) const {
    for (const auto& [name, value] : entries()) {
        if (name == key) {
            return value;
        }
    }
    return {file_, std::make_shared<yaml_node>(), line_};
}

std::string yaml_value::text() const {
    if (!missing() && node_->is != yaml_node::shape::text) {
        refuse("expected a single value here");
    }
    return node_->text;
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
    if (node_->is == yaml_node::shape::list) {
        for (const auto& item : node_->children) {
            found.push_back({file_, item, item->line});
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
    for (std::size_t at = 0; at + 1 < node_->children.size(); at += 2) {
        const auto& key = *node_->children[at];
        const yaml_value value(file_, node_->children[at + 1], key.line);
        if (key.text == "<<") {
            value.refuse("merging with `<<` is not supported; write the entries out");
        }
        if (!seen.insert(key.text).second) {
            value.refuse(fmt::format("`{}` is given twice; merge the two", key.text));
        }
        found.emplace_back(key.text, value);
    }
    return found;
}

void yaml_value::allow_keys(const std::vector<std::string>& valid) const {
    for (const auto& [key, value] : entries()) {
        if (std::find(valid.begin(), valid.end(), key) == valid.end()) {
            // After a missing space the value is part of the key, and it may be a secret.
            const auto shown = key.substr(0, key.find_first_of(":= "));
            const auto nearest = nearest_name(shown, valid);
            value.refuse(nearest == shown
                             ? fmt::format("`{}` needs a colon and a space before its value", shown)
                             : fmt::format("unknown key `{}`; did you mean `{}`?", shown, nearest));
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
