#pragma once

#include "config/embedded.hpp"

namespace countersign {

// Paths are the starter's name, then the file's place in an instance. `empty` lies under every other.
std::span<const embedded_file> shipped_starters();

}  // namespace countersign
