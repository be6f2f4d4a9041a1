#include <csv.h>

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
    progress so_far;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &so_far);
    // A stray quote inside a cell is only text, but one that never closes would swallow the rows after it.
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_cell, on_row, &so_far) != 0) {
        so_far.table.broken_line = so_far.table.rows.back().line;
    }
    csv_free(&parser);
    return std::move(so_far.table);
}

}  // namespace countersign
