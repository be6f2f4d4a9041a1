#pragma once

#include "core/conversation/shop.hpp"
#include "core/guard/contacts.hpp"
#include "core/writing/subject.hpp"

namespace countersign {

// A figure or a contact that nothing valid gives.
struct doubt {
    std::size_t begin = 0;  // bytes of the text
    std::size_t end = 0;
    bool is_contact = false;
    const source* outdated = nullptr;  // which once gave it
};

// The figures and contacts that the knowledge and the rates give, or once gave, and what each is about.
class figure_register {
public:
    explicit figure_register(txn& tx);
    // A copy would point into the original.
    figure_register(figure_register&&) = default;

    // `cited` is what a sent message's draft relied on.
    std::vector<doubt> doubts_in(const std::string& text, const audience& reader,
                                 std::span<const source> cited) const;

private:
    struct known_figure {
        countersign::figure figure;
        countersign::subject subject;  // with its heading's terms, where they say which is meant
        term_set own_words;            // of its sentence alone
        std::size_t source_number = 0;
    };

    void remember(source one);
    // Those that give the figure, whatever they are about.
    std::vector<const known_figure*> supporting(const figure& found) const;
    bool is_valid(std::size_t source_number, const audience& reader) const;
    std::string rivals_key(const known_figure& known, const std::string& term) const;
    bool another_fits_better(const subject& stated, const known_figure& known, term_set subject::* terms,
                             const audience& reader) const;
    std::optional<doubt> doubt_about(const figure& found, const subject& stated, const source* giver,
                                     const audience& reader) const;
    std::optional<doubt> doubt_about(const contact& found, const audience& reader) const;

    shop business_;
    std::vector<source> sources_;  // the current ones first
    std::vector<term_set> terms_;  // of each source
    std::size_t current_count_ = 0;
    std::multimap<double, known_figure> figures_;  // by yearless value
    std::map<std::string, std::vector<const known_figure*>> rivals_;
    std::multimap<std::string, std::size_t> contacts_;  // to the numbers of their sources
};

// Each version of these is kept, by which a later check knows a figure or a contact to be outdated.
std::vector<source> checkable_sources(const shop& business);

}  // namespace countersign
