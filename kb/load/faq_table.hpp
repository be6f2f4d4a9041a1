#pragma once

#include "config/files.hpp"
#include "kb/entry.hpp"

namespace countersign {

// Reads a CSV or xlsx table of questions and answers. Throws input_error.
std::vector<entry> read_faq_table(const text_file& file, const std::string& stem);

}  // namespace countersign
