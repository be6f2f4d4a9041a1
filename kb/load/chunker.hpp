#pragma once

#include "kb/entry.hpp"
#include "kb/load/markdown.hpp"

namespace countersign {

// Chunks of 300 to 500 characters, cut at paragraph or else sentence bounds and never across a heading.
// A table is a chunk of its own, and repeats its header if it must be split.
std::vector<chunk> make_chunks(const std::vector<block>& blocks);

}  // namespace countersign
