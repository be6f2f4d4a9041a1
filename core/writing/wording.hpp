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

    // `cited` is what a sent message's draft relied on.
    std::vector<wording_finding> check(const std::string& text, const std::string& channel,
                                       std::span<const source> cited = {}) const;

private:
    struct known_figure {
        countersign::figure figure;
        std::set<std::string> subject;
        std::size_t source_number = 0;
    };

    void remember(source one);
    // Those that give the figure, whatever they are about.
    std::vector<const known_figure*> supporting(const figure& found) const;
    void check_figures(const std::string& text, const audience& reader, std::span<const source> cited,
                       std::vector<wording_finding>& findings) const;

    shop business_;
    instant now_;
    std::vector<source> sources_;  // the current ones first
    std::size_t current_count_ = 0;
    std::multimap<double, known_figure> figures_;  // by yearless value
};

// Those of the model's remarks that quote the text.
std::vector<wording_finding> read_proofreading(const std::string& text, std::size_t offset,
                                               std::string_view answer);

// In the order of the text, each with its line and column.
json describe_wording(const std::string& text, std::vector<wording_finding> findings);

// Keeps each version of the knowledge's figures, by which a later check knows one to be outdated.
std::vector<source> sources_with_figures(const shop& business);

}  // namespace countersign
