#pragma once

#include <memory>
#include <string>
#include <vector>

#include "config/files.hpp"

namespace countersign {

struct yaml_node {
    enum class shape { missing, text, list, map };

    shape is = shape::missing;
    std::size_t line = 1;
    std::string text;
    bool joins_lines = false;  // YAML has put a space for a line break that no comma came before
    std::vector<std::shared_ptr<const yaml_node>> children;  // in a map, each key and then its value
};

// The file's one document. Throws input_error if it is not valid, or is over the limit.
std::shared_ptr<const yaml_node> parse_yaml(const text_file& file);

}  // namespace countersign
