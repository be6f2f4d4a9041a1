#pragma once

#include <map>

#include "core/routing/classifier.hpp"
#include "kb/search/faq_matcher.hpp"
#include "kb/search/passage_index.hpp"

namespace countersign {

// One version of the shop's knowledge, indexed. It never changes.
class library : public knowledge {
public:
    library(std::vector<entry> entries, const classifier& reader,
            const std::shared_ptr<const lexicon>& words);

    std::optional<faq_match> match_faq(const search_request& asked) const override;
    std::vector<search_hit> search(const search_request& asked) const override;
    std::vector<search_hit> list_faq(const search_request& asked) const override;
    std::optional<std::pair<source, std::string>> cut_passage(const search_request& asked) const override;
    std::optional<source> find(std::string_view ref, const audience& reader) const override;
    entry_version entry_of(const source& found) const override;
    std::vector<source> all_sources() const override;
    std::vector<mandatory_notice> notices(const audience& reader) const override;
    std::vector<std::string> approved_wording(const audience& reader) const override;
    std::vector<std::string> texts_to_embed() const override;
    const std::string& version() const override { return version_; }

    struct faq_item {
        const countersign::entry* entry;
        std::vector<std::string> answer_languages;
        bool about_price = false;
        bool withheld = false;  // states money, but has no `valid_until`
    };

    const std::vector<entry>& entries() const { return entries_; }
    const std::vector<faq_item>& faq() const { return faq_; }
    const faq_matcher& matcher() const { return *matcher_; }
    const lexicon& words() const { return *words_; }
    const std::string& digest_of(const entry& one) const { return digests_[&one - entries_.data()]; }

private:
    struct passage {
        const countersign::entry* entry;
        const countersign::chunk* chunk;
    };

    void add_faq(const entry& one, const classifier& reader);

    source source_of(const faq_item& item, const std::string& language) const;
    source source_of(const passage& found) const;
    std::vector<search_hit> best_faq(const search_request& asked, std::size_t count,
                                     std::vector<std::uint32_t>& numbers) const;
    std::vector<std::uint32_t> best_passages(const search_request& asked, bool facts_only) const;

    std::vector<entry> entries_;
    std::shared_ptr<const lexicon> words_;
    std::vector<std::string> digests_;
    std::string version_;
    std::vector<faq_item> faq_;
    std::vector<passage> passages_;
    std::vector<const entry*> with_rules_;
    std::map<std::string, std::size_t, std::less<>> faq_by_id_;
    std::map<std::string, std::size_t, std::less<>> passage_by_id_;
    std::optional<faq_matcher> matcher_;
    std::optional<passage_index> index_;
};

}  // namespace countersign
