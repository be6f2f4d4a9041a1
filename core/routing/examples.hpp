#pragma once

#include <filesystem>
#include <vector>

#include "core/routing/intent_model.hpp"
#include "core/text/language_pack.hpp"

namespace countersign {

// Every pack's examples/INTENT.txt, a message to a line. Throws input_error.
std::vector<example> load_examples(const std::filesystem::path& instance, pack_source source);

struct labelled_message {
    std::size_t line = 0;
    std::string text;
    bool price = false;
    std::optional<countersign::intent> intent;  // when the label names one
};

// JSON Lines with `text` and `price` or `intent`; or a table whose rows hold a label and a message.
// Throws input_error.
std::vector<labelled_message> read_labelled_messages(const text_file& file);

}  // namespace countersign
