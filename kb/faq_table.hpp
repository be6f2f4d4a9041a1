#pragma once

#include "config/files.hpp"
#include "kb/entry.hpp"

namespace countersign {

// Reads a CSV table with the columns id, question and answer. Throws input_error.
std::vector<faq_entry> read_faq_table(const text_file& file);

}  // namespace countersign
