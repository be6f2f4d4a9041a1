#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "config/yaml_tree.hpp"

namespace countersign {

// A place in a YAML file. Every accessor throws input_error, with file and line, on the wrong shape.
class yaml_value {
public:
    explicit yaml_value(const text_file& file);

    bool missing() const;
    bool is_map() const;
    bool joins_lines() const { return node_->joins_lines; }
    std::size_t line() const { return line_; }

    yaml_value operator[](std::string_view key) const;
    std::string text() const;
    bool flag(bool if_missing) const;

    // A list's items; a single value counts as a list of one.
    std::vector<yaml_value> items() const;
    std::vector<std::string> texts() const;

    // A map's entries in file order. Refuses a repeated key.
    std::vector<std::pair<std::string, yaml_value>> entries() const;

    // Refuses any other key, naming the nearest of these.
    void allow_keys(const std::vector<std::string>& valid) const;

    [[noreturn]] void refuse(std::string_view cause) const;

private:
    yaml_value(std::string file, std::shared_ptr<const yaml_node> node, std::size_t line);

    std::string file_;
    std::shared_ptr<const yaml_node> node_;
    std::size_t line_ = 1;
};

// The valid name that is fewest edits away.
std::string nearest_name(std::string_view name, const std::vector<std::string>& valid);

}  // namespace countersign
