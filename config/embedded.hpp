#pragma once

#include <span>
#include <string_view>

namespace countersign {

struct embedded_file {
    std::string_view path;
    std::string_view content;
};

// The sample settings and the language packs, by their path below config/.
std::span<const embedded_file> shipped_config();

}  // namespace countersign
