#pragma once

#include <set>

#include "core/base/json.hpp"
#include "core/conversation/shop.hpp"

namespace countersign {

BOOST_DEFINE_ENUM_CLASS(wording_fault, banned_word, absolute_claim, unsourced_figure, outdated_figure,
                        missing_notice, promise, typo)

struct wording_finding {
    wording_fault kind;
    std::size_t begin = 0;  // bytes of the text
    std::size_t end = 0;
    std::string detail;
};

// Holds texts to the shop's rules and knowledge as they now stand.
class wording_checker {
public:
    explicit wording_checker(txn& tx);
    // A copy would point into the original.
    wording_checker(wording_checker&&) = default;

    // `cited` is what a sent message's draft relied on.
    std::vector<wording_finding> check(const std::string& text, const std::string& channel,
                                       std::span<const source> cited = {}) const;

private:
    struct known_figure {
        countersign::figure figure;
        std::set<std::string> subject;
        std::set<std::string> own_words;  // of its sentence, without the heading's
        std::size_t source_number = 0;
    };

    void remember(source one);
    // Those that give the figure, whatever they are about.
    std::vector<const known_figure*> supporting(const figure& found) const;
    bool is_valid(const known_figure& known, const audience& reader) const;
    bool is_about_another(const std::set<std::string>& subject, const known_figure& known,
                          const audience& reader) const;
    void check_figures(const std::string& text, const audience& reader, std::span<const source> cited,
                       std::vector<wording_finding>& findings) const;

    shop business_;
    instant now_;
    std::vector<source> sources_;  // the current ones first
    std::size_t current_count_ = 0;
    std::multimap<double, known_figure> figures_;                     // by yearless value
    std::map<std::string, std::vector<const known_figure*>> prices_;  // by each term of their subjects
};

std::vector<wording_finding> find_absolute_claims(const lexicon& words, const folded_text& folded,
                                                  std::span<const token> tokens);

// Those of the model's remarks that quote the text. Nothing if it gave neither one nor an all-clear.
std::optional<std::vector<wording_finding>> read_proofreading(const std::string& text, std::size_t offset,
                                                              std::string_view answer);

// In the order of the text, each with its line and column.
json describe_wording(const std::string& text, std::vector<wording_finding> findings);

// Keeps each version of the knowledge's figures, by which a later check knows one to be outdated.
std::vector<source> sources_with_figures(const shop& business);

}  // namespace countersign
