#pragma once

#include <map>

#include "config/files.hpp"

namespace countersign {

struct document_text {
    std::string text;
    std::map<std::size_t, std::string> cells;  // of a workbook, such as Prices!C7, by where each begins

    // Empty outside a workbook.
    std::string cell_at(std::size_t offset) const;
};

// A Word document's paragraphs, a workbook's rows, or else the file as text. Throws input_error.
document_text text_in_file(const text_file& file);

}  // namespace countersign
