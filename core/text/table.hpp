#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/files.hpp"

namespace countersign {

struct table_column {
    std::string name;
    std::vector<std::string> other_names;
    bool required = false;
    std::string hint;  // a pattern: an unknown heading that holds it probably means this column
};

struct table_row {
    std::size_t line = 0;
    std::map<std::string, std::string> cells;
    std::size_t part = 0;  // rises with each sheet, and each repeat of the header
    std::vector<std::pair<std::string, std::string>> others;  // the owner's own columns: heading and cell

    // Empty for a column that the table lacks.
    std::string operator[](const std::string& column) const {
        return cells.contains(column) ? cells.at(column) : "";
    }
};

// The rows below the header of a CSV or xlsx file, by column name and without empty ones.
// Throws input_error.
std::vector<table_row> read_table(const text_file& file, const std::vector<table_column>& columns);

}  // namespace countersign
