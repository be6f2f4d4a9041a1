#pragma once

#include <filesystem>
#include <map>

#include "config/files.hpp"
#include "kb/entry.hpp"

namespace countersign {

struct kb_contents {
    std::vector<entry> entries;
    std::vector<std::string> faults;  // one for each file that could not be read, with its line and cause
    std::string lost_rules;           // the fault of one that sets bans or notices
};

// `inside` is the file's path below kb/. Throws input_error.
std::vector<entry> read_kb_file(const std::filesystem::path& inside, const text_file& file);

// Throws input_error for an id that is taken.
void claim_ids(std::map<std::string, std::string>& file_of_id, const std::vector<entry>& entries);

// A file that cannot be read keeps its entries among `earlier`.
kb_contents load_kb_folder(const std::filesystem::path& folder, std::span<const entry> earlier = {});

// Whether an answer or a chunk is one that a starter ships.
bool is_sample_text(const std::string& text);

}  // namespace countersign
