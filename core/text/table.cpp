#include "core/text/table.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "config/edit_distance.hpp"
#include "config/yaml.hpp"
#include "core/text/fold.hpp"
#include "core/text/sheet.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

// A title and notes may stand above the header.
constexpr std::size_t max_rows_above_header = 30;
constexpr std::size_t max_heading_characters = 100;

// For each cell, the column that it names or "". Nothing unless it names every required one.
std::optional<std::vector<std::string>> as_header(const sheet_row& row,
                                                  const std::vector<table_column>& columns) {
    std::vector<std::string> header;
    for (const auto& cell : row.cells) {
        const auto heading = fold_to_words(cell);
        const auto is_named = [&](const std::string& name) { return fold_to_words(name) == heading; };
        const auto column = std::find_if(columns.begin(), columns.end(), [&](const table_column& candidate) {
            return is_named(candidate.name) ||
                   std::any_of(candidate.other_names.begin(), candidate.other_names.end(), is_named);
        });
        header.push_back(column == columns.end() ? "" : column->name);
    }
    const auto present = [&](const table_column& column) {
        return !column.required || std::count(header.begin(), header.end(), column.name) > 0;
    };
    return std::all_of(columns.begin(), columns.end(), present) ? std::optional(header) : std::nullopt;
}

// Other columns are the owner's own, but ignoring a misspelt `valid_until` would serve an expired answer.
void check_header(const std::string& file, const sheet_row& row, const std::vector<std::string>& header,
                  const std::vector<table_column>& columns) {
    constexpr std::size_t shortest_name_to_suspect = 7;
    for (std::size_t index = 0; index < header.size(); ++index) {
        if (!header[index].empty() && std::count(header.begin(), header.end(), header[index]) > 1) {
            throw input_error(file, row.line, fmt::format("two columns both mean `{}`", header[index]));
        }
        for (const auto& column : columns) {
            const auto heading = fold(row.cells[index]);
            const bool hinted = !column.hint.empty() && RE2::PartialMatch(heading, column.hint);
            if (header[index].empty() && (hinted || column.name.size() >= shortest_name_to_suspect) &&
                std::count(header.begin(), header.end(), column.name) == 0 &&
                (hinted || edit_distance(heading, column.name) <= 2)) {
                throw input_error(
                    file, row.line,
                    fmt::format("unknown column `{}`; did you mean `{}`?", row.cells[index], column.name));
            }
        }
    }
}

void add_rows(const std::string& file, const sheet_row& headings, const std::vector<std::string>& header,
              std::span<const sheet_row> below, const std::vector<table_column>& columns,
              std::vector<table_row>& rows) {
    auto part = rows.empty() ? 0 : rows.back().part + 1;
    for (const auto& row : below) {
        table_row named{.line = row.line, .part = part};
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            auto text = trim(row.cells[index]);
            // A column with no heading may number the rows. Further right, it holds the rest of a cut cell.
            const bool is_stray =
                index >= header.size() || (index > 0 && trim(headings.cells[index]).empty());
            if (text.empty()) {
                continue;
            }
            if (!is_stray && header[index].empty()) {
                named.others.emplace_back(
                    trim(first_characters(headings.cells[index], max_heading_characters)), std::move(text));
                continue;
            }
            if (text.starts_with("“") && text.find("”") == std::string::npos) {
                throw input_error(
                    file, row.line,
                    "a cell is cut short; use straight quotes, \", around text that holds the separator");
            }
            if (is_stray) {
                throw input_error(
                    file, row.line,
                    "more cells than the header has; put quotes around text that holds the separator");
            }
            static const RE2 failed_formula(R"(#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!))");
            if (row.doubts.contains(index) || RE2::FullMatch(text, failed_formula)) {
                throw input_error(file, row.line,
                                  fmt::format("`{}` {}", header[index],
                                              row.doubts.contains(index) ? row.doubts.at(index)
                                                                         : "is a formula's error, " + text));
            }
            named.cells[header[index]] = std::move(text);
        }
        // Tables pasted together repeat their header.
        const bool repeats_header = !named.cells.empty() && row.cells.size() >= header.size() &&
                                    std::all_of(row.cells.begin(), row.cells.end(),
                                                [](const auto& cell) { return cell.size() < 32; }) &&
                                    as_header(row, columns) == header;
        part += repeats_header ? 1 : 0;
        if (!named.cells.empty() && !repeats_header) {
            rows.push_back(std::move(named));
        }
    }
}

// False if the sheet has no header.
bool add_sheet(const std::string& file, const sheet& table, const std::vector<table_column>& columns,
               std::vector<table_row>& rows) {
    for (std::size_t index = 0; index < std::min(table.rows.size(), max_rows_above_header); ++index) {
        if (const auto header = as_header(table.rows[index], columns)) {
            if (table.broken_line) {
                throw input_error(file, *table.broken_line, "a quotation mark is never closed");
            }
            check_header(file, table.rows[index], *header, columns);
            add_rows(file, table.rows[index], *header, std::span(table.rows).subspan(index + 1), columns,
                     rows);
            return true;
        }
    }
    return false;
}

// A sheet of notes is passed over, but one whose first row names some of the columns was meant to be read.
void refuse_partial_header(const std::string& file, const sheet& table, std::vector<table_column> columns) {
    std::erase_if(columns, [](const table_column& column) { return !column.required; });
    const auto top = std::ranges::find_if(table.rows, [](const sheet_row& row) {
        return std::ranges::count_if(row.cells, [](const auto& cell) { return !cell.empty(); }) > 1;
    });
    const auto is_named = [&](const table_column& column) {
        return top != table.rows.end() && as_header(*top, {column});
    };
    if (const auto missing = std::ranges::find_if_not(columns, is_named);
        missing != columns.end() && std::ranges::any_of(columns, is_named)) {
        throw input_error(file, top->line, fmt::format("a sheet's header has no column `{}`", missing->name));
    }
}

}  // namespace

std::vector<table_row> read_table(const text_file& file, const std::vector<table_column>& columns) {
    std::vector<table_row> rows;
    bool has_header = false;
    if (file.content.starts_with("PK\x03\x04")) {
        for (const auto& table : read_xlsx(file)) {
            const bool is_read = add_sheet(file.name, table, columns, rows);
            if (!is_read) {
                refuse_partial_header(file.name, table, columns);
            }
            has_header = has_header || is_read;
        }
    } else if (file.content.starts_with("\xD0\xCF\x11\xE0")) {
        throw input_error(
            file.name +
            ": an old-style or password-protected workbook; save it as xlsx or CSV, without a password");
    } else {
        // The separator is the one under which a header appears.
        const auto text = decode_text_file(file);
        for (const char separator : {',', ';', '\t', '|'}) {
            has_header = has_header || add_sheet(file.name, read_csv(text, separator), columns, rows);
        }
    }
    if (!has_header) {
        std::vector<std::string> needed;
        for (const auto& column : columns) {
            if (column.required) {
                needed.push_back(column.name);
            }
        }
        throw input_error(file.name, 1,
                          fmt::format("no header row with the columns {}", fmt::join(needed, " and ")));
    }
    return rows;
}

}  // namespace countersign
