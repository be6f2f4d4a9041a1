#pragma once

#include "core/audit/log.hpp"

namespace countersign {

// Our own entries have one spelling, and reading them as JSON would take most of a verification's time.
class entry_view {
public:
    explicit entry_view(std::string_view entry)
        : envelope_(entry.substr(0, entry.find(R"(,"details":)"))),
          details_(entry.substr(envelope_.size())) {}

    std::string_view kind_name() const { return after(envelope_, R"("kind":")"); }
    std::optional<audit_kind> kind() const { return from_name<audit_kind>(kind_name()); }
    std::string_view at() const { return after(envelope_, R"("at":")"); }
    std::optional<row_id> conversation() const {
        return parse_integer(after(envelope_, R"("conversation":)"));
    }
    std::optional<row_id> user() const { return parse_integer(after(envelope_, R"("user":)")); }
    std::optional<row_id> credential() const { return parse_integer(after(envelope_, R"("id":)")); }
    std::string_view credential_kind() const {
        return after(envelope_.substr(std::min(envelope_.find(R"("id":)"), envelope_.size())), R"("kind":")");
    }

    // `key` is spelled as in the entry, with its quotes, its colon and a string's opening quote.
    std::string_view detail(std::string_view key) const { return after(details_, key); }
    row_id number(std::string_view key) const { return parse_integer(detail(key)).value_or(0); }
    bool has(std::string_view member) const { return details_.find(member) != std::string_view::npos; }
    json details() const {
        return parse_json(details_.size() > 12 ? details_.substr(11, details_.size() - 12) : "");
    }

private:
    static std::string_view after(std::string_view text, std::string_view key) {
        const auto at = text.find(key);
        const auto rest = at == std::string_view::npos ? "" : text.substr(at + key.size());
        const auto end = std::find_if(rest.begin(), rest.end(),
                                      [](char one) { return one == '"' || one == ',' || one == '}'; });
        return rest.substr(0, end - rest.begin());
    }

    std::string_view envelope_;
    std::string_view details_;
};

}  // namespace countersign
