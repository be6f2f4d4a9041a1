#pragma once

#include <functional>
#include <set>

#include "kb/library.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(concern_kind, withheld, unused_answer, unknown_channel, duplicate_question,
                        conflicting_figures, missing_metadata, sample, expired, expiring, unchecked)

struct concern {
    concern_kind kind;
    const countersign::entry* entry;
    std::size_t line;
    std::string detail;
};

// When a person last vouched for the entry with this digest.
using confirmation_lookup = std::function<std::optional<cctz::civil_day>(const std::string& digest)>;

// What `kb check` lists besides files that cannot be read. `channel_names` may hold types too.
std::vector<concern> check_library(const library& books, const std::set<std::string>& channel_names,
                                   const confirmation_lookup& confirmed);

// Expired, expiring and long unchecked entries, by owner.
std::vector<concern> review_list(const library& books, cctz::civil_day today,
                                 const confirmation_lookup& confirmed);

// Which of "price", "offer", "time_limit" and "promise" a text holds.
std::vector<std::string> marks_of(const lexicon& words, std::string_view text);

}  // namespace countersign
