#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/json.hpp"
#include "core/base/time.hpp"
#include "core/text/phrase_table.hpp"

namespace countersign {

// Entries are filtered by this each time they are read.
struct audience {
    std::string channel;  // empty for every channel
    std::string channel_type;
    cctz::civil_day today;
};

// Only facts support a generated figure. Notes, rules and cases are internal: a model may read them, but
// no customer does.
BOOST_DEFINE_ENUM_CLASS(source_type, faq, fact, note, rule, case_, rate)

// Something that a draft relies on, as it stood then.
struct source {
    source_type type = source_type::faq;
    std::string ref;  // finds it again
    std::string id;
    std::string title;
    std::string text;
    std::string valid_until;
    std::string checked;
    bool is_sample = false;  // a starter's unconfirmed text; only `confirmed_source` sets it

    bool is_internal() const { return type >= source_type::note && type <= source_type::case_; }
};

// What a person confirms: the whole entry that a source is from.
struct entry_version {
    std::string digest;
    bool is_sample = false;  // still a starter's own text
};

struct search_request {
    std::string_view question;
    std::string language;
    audience reader;
    // The question's similarity to each of `texts_to_embed`, when an embedding model is at hand.
    std::span<const float> similarities;
};

struct search_hit {
    countersign::source source;
    double score = 0;
};

// From this score on, an FAQ entry is drafted. One threshold serves every shop.
constexpr float least_faq_score = 0.45F;
// A near miss is tolerable for opening hours, but not for a price.
constexpr float close_faq_score = 0.65F;
// Weaker hits only distract, whether a model or a person.
constexpr double least_useful_score = 0.2;

struct faq_match {
    search_hit hit;
    bool about_price = false;
};

// Wording that every draft which mentions one of `when` must carry.
struct mandatory_notice {
    std::vector<std::string> when;
    std::string text;

    phrase_set triggers() const {
        phrase_set words;
        for (const auto& word : when) {
            words.add(word, word);
        }
        return words;
    }
};

// What drafting needs from the shop's knowledge. Safe to use from several threads.
class knowledge {
public:
    virtual ~knowledge() = default;

    // The valid entry that clearly answers the question, with its answer in the customer's language.
    virtual std::optional<faq_match> match_faq(const search_request& asked) const = 0;

    // The best five valid entries and passages.
    virtual std::vector<search_hit> search(const search_request& asked) const = 0;

    // Valid FAQ entries for a person to pick from: the best first, then others.
    virtual std::vector<search_hit> list_faq(const search_request& asked) const = 0;

    // A fact that clearly answers the question, and the sentences of it that do.
    virtual std::optional<std::pair<source, std::string>> cut_passage(const search_request& asked) const = 0;

    // Nothing if it is gone or no longer valid.
    virtual std::optional<source> find(std::string_view ref, const audience& reader) const = 0;
    // For a source that this knowledge gave.
    virtual entry_version entry_of(const source& found) const = 0;

    // Every answer and passage, valid or not.
    virtual std::vector<source> all_sources() const = 0;
    virtual std::vector<mandatory_notice> notices(const audience& reader) const = 0;
    virtual std::vector<std::string> approved_wording(const audience& reader) const = 0;
    virtual std::vector<std::string> texts_to_embed() const = 0;
    virtual const std::string& version() const = 0;
};

json sources_to_json(std::span<const source> sources);
// How drafts store their sources.
std::string sources_to_text(std::span<const source> sources);
std::vector<source> sources_from_text(std::string_view text);
json to_json_list(const std::vector<search_hit>& hits);

// Length as a reader feels it: a Chinese character counts for three letters.
std::size_t reading_length(std::string_view text);
constexpr std::size_t max_reading_length = 360;

}  // namespace countersign
