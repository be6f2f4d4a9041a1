#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace countersign {

struct embedded_file {
    std::string_view path;
    std::string_view content;
};

// The file must be among them.
inline std::string_view content_of(std::span<const embedded_file> files, std::string_view path) {
    return std::find_if(files.begin(), files.end(),
                        [&](const embedded_file& file) { return file.path == path; })
        ->content;
}

// The sample settings and the language packs, by their path below config/.
std::span<const embedded_file> shipped_config();

}  // namespace countersign
