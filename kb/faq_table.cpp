#include "kb/faq_table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <boost/algorithm/string.hpp>
#include <span>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

struct table_row {
    std::size_t line = 1;
    std::vector<std::string> cells;
};

struct csv_table {
    std::vector<table_row> rows{1};
    std::size_t line = 1;
    bool well_formed = false;
};

csv_table parse_csv(const std::string& text, char separator) {
    const auto on_cell = [](void* data, std::size_t size, void* state) {
        auto& table = *static_cast<csv_table*>(state);
        const std::string cell(static_cast<const char*>(data), size);
        table.line += std::count(cell.begin(), cell.end(), '\n');
        table.rows.back().cells.push_back(boost::trim_copy(cell));
    };
    const auto on_row = [](int, void* state) {
        auto& table = *static_cast<csv_table*>(state);
        table.rows.push_back({++table.line});
    };
    csv_table table;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, separator);
    table.well_formed =
        csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &table) == text.size() &&
        csv_fini(&parser, on_cell, on_row, &table) == 0;
    csv_free(&parser);
    return table;
}

using column_numbers = std::map<std::string, std::size_t>;

column_numbers columns_in(const table_row& row) {
    column_numbers columns;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        columns.emplace(boost::replace_all_copy(boost::to_lower_copy(row.cells[index]), " ", "_"), index);
    }
    return columns;
}

std::vector<faq_entry> entries_in(const std::string& file, const column_numbers& columns,
                                  std::span<const table_row> rows) {
    std::vector<faq_entry> entries;
    std::map<std::string, std::size_t> positions;
    for (const auto& row : rows) {
        const auto cell = [&](const std::string& name) {
            const auto column = columns.find(name);
            return column != columns.end() && column->second < row.cells.size() ? row.cells[column->second]
                                                                                : std::string();
        };
        if (std::all_of(row.cells.begin(), row.cells.end(), std::mem_fn(&std::string::empty))) {
            continue;
        }
        if (cell("id").empty() || cell("question").empty()) {
            throw input_error(file, row.line, "every row needs an `id` and a `question`");
        }
        if (row.cells.size() > columns.size() && !row.cells.back().empty()) {
            throw input_error(
                file, row.line,
                "more cells than the header has; put quotes around text that holds the separator");
        }
        const auto [position, is_new] = positions.emplace(cell("id"), entries.size());
        auto& entry =
            is_new ? entries.emplace_back(faq_entry{cell("id"), file, row.line}) : entries[position->second];
        entry.questions.push_back(cell("question"));
        if (!cell("answer").empty()) {
            entry.answers.push_back(cell("answer"));
        }
        for (const auto& key : entry_metadata::keys()) {
            if (const auto fault = entry.metadata.set(key, cell(key)); !fault.empty()) {
                throw input_error(file, row.line, fault);
            }
        }
    }
    for (const auto& entry : entries) {
        if (entry.answers.empty()) {
            throw input_error(file, entry.line, fmt::format("`{}` has no answer", entry.id));
        }
    }
    return entries;
}

}  // namespace

std::vector<faq_entry> read_faq_table(const text_file& file) {
    const auto text = decode_text_file(file.name, file.content);
    // The separator is the one under which a header appears.
    for (const char separator : {',', ';', '\t', '|'}) {
        const auto table = parse_csv(text, separator);
        for (auto row = table.rows.begin(); row != table.rows.end(); ++row) {
            const auto columns = columns_in(*row);
            if (columns.contains("id") && columns.contains("question") && columns.contains("answer")) {
                if (!table.well_formed) {
                    throw input_error(file.name, table.rows.back().line,
                                      "a quotation mark is out of place or never closed");
                }
                return entries_in(file.name, columns, {row + 1, table.rows.end()});
            }
        }
    }
    throw input_error(file.name, 1, "no header row with the columns id, question and answer");
}

}  // namespace countersign
