#pragma once

#include <cstring>

#include "core/audit/log.hpp"

namespace countersign {

// Our own entries have one spelling, and reading them as JSON would take most of a verification's time.
class entry_view {
public:
    explicit entry_view(std::string_view entry)
        : envelope_(entry.substr(0, find(entry, R"(,"details":)"))),
          details_(entry.substr(envelope_.size())),
          kind_name_(after(envelope_, R"("kind":")")),
          conversation_(parse_integer(after(envelope_, R"("conversation":)"))) {}

    std::string_view kind_name() const { return kind_name_; }
    std::optional<audit_kind> kind() const { return from_name<audit_kind>(kind_name_); }
    std::string_view at() const { return after(envelope_, R"("at":")"); }
    std::optional<row_id> conversation() const { return conversation_; }
    std::optional<row_id> user() const { return parse_integer(after(envelope_, R"("user":)")); }
    std::optional<row_id> credential() const { return parse_integer(after(envelope_, R"("id":)")); }
    std::string_view credential_kind() const {
        return after(envelope_.substr(find(envelope_, R"("id":)")), R"("kind":")");
    }

    // `key` is spelled as in the entry, with its quotes, its colon and a string's opening quote.
    std::string_view detail(std::string_view key) const { return after(details_, key); }
    row_id number(std::string_view key) const { return parse_integer(detail(key)).value_or(0); }
    bool has(std::string_view member) const { return find(details_, member) < details_.size(); }
    json details() const {
        return parse_json(details_.size() > 12 ? details_.substr(11, details_.size() - 12) : "");
    }

private:
    // Gives the text's size if it is not there. `string_view::find` would stop at every quote.
    static std::size_t find(std::string_view text, std::string_view key) {
        const auto* found =
            static_cast<const char*>(memmem(text.begin(), text.size(), key.begin(), key.size()));
        return found ? found - text.begin() : text.size();
    }

    static std::string_view after(std::string_view text, std::string_view key) {
        const auto rest = text.substr(std::min(find(text, key) + key.size(), text.size()));
        const auto end = std::find_if(rest.begin(), rest.end(),
                                      [](char one) { return one == '"' || one == ',' || one == '}'; });
        return rest.substr(0, end - rest.begin());
    }

    std::string_view envelope_;
    std::string_view details_;
    std::string_view kind_name_;
    std::optional<row_id> conversation_;
};

}  // namespace countersign
