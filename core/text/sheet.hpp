#pragma once

#include <map>
#include <optional>

#include "config/files.hpp"

namespace countersign {

struct sheet_row {
    std::size_t line = 1;
    std::vector<std::string> cells;
    // By column, why a cell may not be what the spreadsheet shows, such as 1250 for ₹1,250.00.
    std::map<std::size_t, std::string> doubts;
};

struct sheet {
    std::vector<sheet_row> rows;
    std::optional<std::size_t> broken_line;
    std::string name;  // in a workbook
};

sheet read_csv(const std::string& text, char separator);
std::string csv_line(const std::vector<std::string>& cells);

// For files that a spreadsheet opens: the mark that makes Excel read UTF-8, and lines in which no cell is
// taken for a formula.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
std::string spreadsheet_line(std::vector<std::string> cells);

// The visible sheets. Dates become year-month-day. Throws input_error.
std::vector<sheet> read_xlsx(const text_file& file);

}  // namespace countersign
