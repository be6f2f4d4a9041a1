#pragma once

#include <string>
#include <vector>

namespace countersign {

enum class block_type { heading, paragraph, table };

// A piece of a document as plain text. A table has a line for each row, header first: "| a | b |".
struct block {
    block_type type = block_type::paragraph;
    std::size_t line = 1;
    unsigned level = 0;  // of a heading
    std::string text;
};

// As typed, numbered lists keep their numbers, and short lines their breaks.
enum class layout { flowed, as_typed };

// Layout tags are dropped. A link keeps its address.
std::vector<block> read_markdown(std::string text, layout kept);

}  // namespace countersign
