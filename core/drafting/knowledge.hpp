#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.hpp"

namespace countersign {

// Entries are filtered by this each time they are read.
struct audience {
    std::string channel;
    std::string channel_type;
    cctz::civil_day today;
};

// What drafting needs from the shop's knowledge. Safe to use from several threads.
class knowledge {
public:
    virtual ~knowledge() = default;

    // The id of the valid entry that clearly answers the question, or empty.
    virtual std::string match_faq(std::string_view question, const audience& reader) const = 0;

    // Its answer in that language, or else its first. Nothing if the entry is gone or no longer valid.
    virtual std::optional<std::string> faq_answer(const std::string& id, const std::string& language,
                                                  const audience& reader) const = 0;
};

}  // namespace countersign
