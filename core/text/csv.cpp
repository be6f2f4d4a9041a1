#include <csv.h>

#include <re2/re2.h>
#include <algorithm>

#include "core/text/sheet.hpp"

namespace countersign {

sheet read_csv(const std::string& text, char separator) {
    struct progress {
        sheet table{{{}}};
        std::size_t line = 1;
    };
    const auto on_cell = [](void* data, std::size_t size, void* state) {
        auto& so_far = *static_cast<progress*>(state);
        const auto& cell = so_far.table.rows.back().cells.emplace_back(static_cast<const char*>(data), size);
        so_far.line += std::count(cell.begin(), cell.end(), '\n');
    };
    const auto on_row = [](int, void* state) {
        auto& so_far = *static_cast<progress*>(state);
        so_far.table.rows.push_back({++so_far.line});
    };
    const auto parse = [&](unsigned char options) {
        progress so_far;
        csv_parser parser{};
        csv_init(&parser, options);
        csv_set_delim(&parser, separator);
        csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
        const bool whole =
            csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &so_far) == text.size();
        csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
        if (!whole || csv_fini(&parser, on_cell, on_row, &so_far) != 0) {
            so_far.table.broken_line = so_far.table.rows.back().line;
        }
        csv_free(&parser);
        return std::move(so_far.table);
    };
    auto strict = parse(CSV_REPALL_NL | CSV_STRICT);
    if (!strict.broken_line) {
        return strict;
    }
    // A stray quote, as in 16" chain, is only text. But where cells also span lines, one may have swallowed a
    // row.
    auto lenient = parse(CSV_REPALL_NL);
    for (const auto& row : lenient.rows) {
        const auto spans_lines = [](const std::string& cell) {
            return cell.find('\n') != std::string::npos && cell.find('"') != std::string::npos;
        };
        if (row.line >= *strict.broken_line && std::any_of(row.cells.begin(), row.cells.end(), spans_lines)) {
            lenient.broken_line = row.line;
        }
    }
    return lenient;
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (const auto& cell : cells) {
        std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
        csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
        line.append(line.empty() ? "" : ",").append(quoted);
    }
    return line + "\r\n";
}

std::string spreadsheet_line(std::vector<std::string> cells) {
    static const RE2 formula(R"(^(?:[\t\r]|[\s\p{Z}]*[-=+@＝＋－＠]))");
    for (auto& cell : cells) {
        if (RE2::PartialMatch(cell, formula)) {
            cell.insert(0, "'");
        }
    }
    return csv_line(cells);
}

}  // namespace countersign
