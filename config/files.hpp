#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace countersign {

// A fault in something that a person wrote. The message names the place and the cause.
class input_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    input_error(std::string_view file, std::size_t line, std::string_view cause);
};

struct text_file {
    std::string name;
    std::string content;
};

// Throws input_error if the file cannot be read or is over the size limit.
text_file read_file(const std::filesystem::path& path);
// Empty if there is none.
text_file read_file_if_present(const std::filesystem::path& path);

void write_file(const std::filesystem::path& path, std::string_view content);

// Regular files below a folder in name order, without hidden files and editors' lock files.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

}  // namespace countersign
