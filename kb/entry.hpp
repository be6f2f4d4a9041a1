#pragma once

#include <map>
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

    static const std::vector<std::string>& keys();

    // Gives the cause if the value cannot be read.
    std::string set(std::string_view key, const std::string& value);

    bool serves(const audience& reader) const;
};

struct faq_entry {
    std::string id;
    std::string file;
    std::size_t line = 0;
    std::vector<std::string> questions;
    std::vector<std::string> answers;  // one per language
    entry_metadata metadata;
};

}  // namespace countersign
