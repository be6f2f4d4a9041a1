#pragma once

#include "core/base/result.hpp"
#include "core/text/table.hpp"
#include "kb/entry.hpp"

namespace countersign {

// As people spell it.
result<cctz::civil_day> parse_day(const std::string& typed);

const std::vector<table_column>& metadata_columns();

// Gives the cause if the value cannot be read, or contradicts one given before.
std::string set_metadata(entry_metadata& metadata, std::string_view key, const std::string& value);

}  // namespace countersign
