#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/drafting/knowledge.hpp"

namespace countersign {

// The front matter's keys, which are also a table's optional columns.
struct entry_metadata {
    std::optional<cctz::civil_day> valid_from;
    std::optional<cctz::civil_day> valid_until;  // the last valid day
    std::optional<cctz::civil_day> checked;
    std::vector<std::string> channels;  // names or types; none means all
    std::string version;
    std::string owner;

    bool serves(const audience& reader) const;
};

struct chunk {
    std::size_t line = 0;
    std::string title;    // the headings above it
    std::string overlap;  // the end of the chunk before, which helps to find this one
    std::string text;
    bool is_table = false;
};

// What an owner reviews as one thing: an FAQ question with its answers, or a document.
struct entry {
    source_type type = source_type::faq;
    std::string id;
    std::string file;
    std::size_t line = 1;
    entry_metadata metadata;

    std::vector<std::string> questions;
    std::vector<std::string> answers;  // one per language

    std::vector<chunk> chunks;
    std::vector<std::string> banned_wording;
    std::vector<std::string> approved_wording;
    std::vector<mandatory_notice> notices;

    // Of its content and metadata, wherever it is filed.
    std::string digest() const;
};

}  // namespace countersign
