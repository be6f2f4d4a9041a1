#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "config/files.hpp"
#include "kb/entry.hpp"

namespace countersign {

struct kb_contents {
    std::vector<entry> entries;
    std::vector<std::string> faults;  // one for each file that could not be read, with its line and cause
};

// `inside` is the file's path below kb/. Throws input_error.
std::vector<entry> read_kb_file(const std::filesystem::path& inside, const text_file& file);

// Throws input_error for an id that is taken.
void claim_ids(std::map<std::string, std::string>& file_of_id, const std::vector<entry>& entries);

kb_contents load_kb_folder(const std::filesystem::path& folder);

// The digests of the starters' entries as shipped.
const std::set<std::string>& sample_digests();

}  // namespace countersign
