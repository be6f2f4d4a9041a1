#pragma once

#include "core/text/table.hpp"
#include "kb/entry.hpp"

namespace countersign {

const std::vector<table_column>& metadata_columns();

// Gives the cause if the value cannot be read, or contradicts one given before.
std::string set_metadata(entry_metadata& metadata, std::string_view key, const std::string& value);

}  // namespace countersign
