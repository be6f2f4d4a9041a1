#include "kb/entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "core/base/crypto.hpp"

namespace countersign {

bool entry_metadata::serves(const audience& reader) const {
    const auto names_channel = [&](const std::string& name) {
        return boost::iequals(name, reader.channel) || boost::iequals(name, reader.channel_type);
    };
    return valid_from.value_or(reader.today) <= reader.today &&
           reader.today <= valid_until.value_or(reader.today) &&
           (channels.empty() || reader.channel.empty() ||
            std::any_of(channels.begin(), channels.end(), names_channel));
}

std::string entry::digest() const {
    auto content = fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", to_text(metadata.valid_from),
                               to_text(metadata.valid_until), to_text(metadata.checked),
                               fmt::join(metadata.channels, ","), metadata.owner, fmt::join(questions, "\n"),
                               fmt::join(answers, "\n"), fmt::join(banned_wording, "\n"),
                               fmt::join(approved_wording, "\n"));
    for (const auto& part : chunks) {
        content.append(part.title).append(part.text);
    }
    for (const auto& notice : notices) {
        content += fmt::format("{}{}", fmt::join(notice.when, ","), notice.text);
    }
    return to_hex(sha256({content})).substr(0, 32);
}

}  // namespace countersign
