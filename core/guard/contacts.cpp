#include "core/guard/contacts.hpp"

#include <re2/re2.h>

#include "core/text/tokens.hpp"

namespace countersign {

std::vector<contact> scan_contacts(std::string_view text) {
    static const RE2 pattern(
        R"([a-z][a-z+]{1,15}://[!-~]+|[\w.+-]*@[\w.-]+)"  // URL, mail, UPI id, handle
        R"(|[a-z0-9][a-z0-9-]*(?:(?:\.|。| dot |\[\.\])[a-z0-9-]+)*(?:\.[a-z]{2,}|(?:。| dot |\[\.\]| \. ?)(?:com|in|cn|net|org|co|io|me)\b)(?:[/?#][!-~]*)?)"  // host
        R"(|(?:微信号?|qq|支付宝|账号)[是为: ]*[a-z][\w-]{3,})"  // account name
        R"(|\b[a-z]+-?\d[a-z\d-]*)"                              // code or model number
        R"(|\+?\(?\d(?:[ ()-]{0,2}\d){7,})");                    // phone or account number
    static const RE2 not_a_contact(R"(\d{4}-\d\d?-\d\d?(?: \d\d?)?|\d\d?-\d\d?-\d{4}(?: \d\d?)?)");
    const folded_text folded(text);
    const auto& plain = folded.text();
    std::vector<contact> found;
    re2::StringPiece match;
    for (std::size_t from = 0; pattern.Match(plain, from, plain.size(), RE2::UNANCHORED, &match, 1);) {
        const auto begin = static_cast<std::size_t>(match.data() - plain.data());
        from = begin + match.size();
        std::string key(match.data(), std::string_view(match).find_last_not_of(".,;:!?)]'\"*/-") + 1);
        if (key.empty() || RE2::FullMatch(key, not_a_contact)) {
            continue;
        }
        const auto [first, last] = folded.original_span(begin, begin + key.size());
        if (key.find_first_not_of("+() -0123456789") == std::string::npos) {
            std::erase_if(key, [](char character) { return character < '0' || character > '9'; });
        } else if (key.find('/') != std::string::npos) {
            // A path's letter case matters, and the scheme does not.
            key = text.substr(first, last - first);
        }
        RE2::Replace(&key, "^https?://", "");
        found.push_back({first, last, std::move(key)});
    }
    return found;
}

std::vector<figure> figures_outside(const std::vector<contact>& contacts, std::vector<figure> figures) {
    auto next = contacts.begin();
    std::erase_if(figures, [&](const figure& found) {
        next = std::find_if(next, contacts.end(), [&](const contact& one) { return one.end >= found.end; });
        return next != contacts.end() && next->begin <= found.begin && !found.states_price();
    });
    return figures;
}

}  // namespace countersign
