#pragma once

#include "config/files.hpp"
#include "kb/entry.hpp"

namespace countersign {

// Reads Markdown with front matter. In faq/, headings are wordings of a question and the text under them
// is its answer. Elsewhere the file is one entry, in chunks. Throws input_error.
std::vector<entry> read_document(const text_file& file, const std::string& id, source_type layer);

}  // namespace countersign
