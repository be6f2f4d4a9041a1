#pragma once

#include <filesystem>
#include <set>

#include "kb/entry.hpp"

namespace countersign {

struct kb_contents {
    std::vector<entry> entries;
    std::vector<std::string> faults;  // one for each file that could not be read, with its line and cause
};

kb_contents load_kb_folder(const std::filesystem::path& folder);

// The digests of the starters' entries as shipped.
const std::set<std::string>& sample_digests();

}  // namespace countersign
