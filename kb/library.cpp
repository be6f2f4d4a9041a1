#include "kb/library.hpp"

#include <fmt/format.h>

#include "core/base/crypto.hpp"
#include "core/guard/scanner.hpp"
#include "core/text/unicode.hpp"
#include "kb/load/folder.hpp"
#include "kb/search/excerpt.hpp"

namespace countersign {
namespace {

constexpr std::size_t hits_given = 5;
constexpr std::string_view faq_prefix = "faq:";
constexpr std::string_view passage_prefix = "passage:";

bool serves(const library::faq_item& item, const audience& reader) {
    return !item.withheld && item.entry->metadata.serves(reader);
}

source bare_source(const entry& one) {
    return {.type = one.type,
            .id = one.id,
            .valid_until = to_text(one.metadata.valid_until),
            .checked = to_text(one.metadata.checked)};
}

std::string id_of(const entry& owner, const chunk& part) {
    return fmt::format("{}#{}", owner.id, &part - owner.chunks.data() + 1);
}

}  // namespace

library::library(std::vector<entry> entries, const classifier& reader,
                 const std::shared_ptr<const lexicon>& words)
    : entries_(std::move(entries)), words_(words) {
    std::vector<const std::vector<std::string>*> questions;
    std::vector<const chunk*> chunks;
    std::string identity;
    for (const auto& one : entries_) {
        identity.append(one.id).append(name_of(one.type)).append(digests_.emplace_back(one.digest()));
        if (one.type == source_type::faq) {
            add_faq(one, reader);
            questions.push_back(&one.questions);
        }
        for (const auto& part : one.chunks) {
            passage_by_id_[id_of(one, part)] = passages_.size();
            passages_.push_back({&one, &part});
            chunks.push_back(&part);
        }
        if (!one.notices.empty() || !one.approved_wording.empty()) {
            with_rules_.push_back(&one);
        }
    }
    version_ = to_hex(sha256({identity})).substr(0, 16);
    matcher_.emplace(questions, words);
    index_.emplace(chunks, words);
}

void library::add_faq(const entry& one, const classifier& reader) {
    faq_by_id_[one.id] = faq_.size();
    auto& item = faq_.emplace_back(faq_item{&one});
    for (const auto& answer : one.answers) {
        item.answer_languages.push_back(reader.languages().detect(fold_to_words(answer)));
        for (const auto& found : scan_figures(*words_, answer)) {
            item.about_price = item.about_price || found.states_price();
            item.withheld =
                item.withheld || (found.states_price() && found.value != 0 && !one.metadata.valid_until);
        }
    }
    const auto price_questions =
        std::count_if(one.questions.begin(), one.questions.end(),
                      [&](const std::string& asked) { return is_price(reader.classify(asked).intent); });
    item.about_price = item.about_price || price_questions * 2 >= std::ssize(one.questions);
}

entry_version library::entry_of(const source& found) const {
    const auto& owner = found.type == source_type::faq ? *faq_[faq_by_id_.at(found.id)].entry
                                                       : *passages_[passage_by_id_.at(found.id)].entry;
    return {digest_of(owner), is_sample_text(found.text)};
}

source library::source_of(const faq_item& item, const std::string& language) const {
    const auto match = std::find(item.answer_languages.begin(), item.answer_languages.end(), language);
    const auto answer = match == item.answer_languages.end() ? 0 : match - item.answer_languages.begin();
    auto found = bare_source(*item.entry);
    found.ref = fmt::format("{}{}:{}", faq_prefix, item.answer_languages[answer], found.id);
    found.text = item.entry->answers[answer];
    return found;
}

source library::source_of(const passage& found) const {
    auto made = bare_source(*found.entry);
    made.id = id_of(*found.entry, *found.chunk);
    // A draft cut from this text must not pass as current once the text has changed.
    made.ref = fmt::format("{}{}:{}", passage_prefix,
                           to_hex(sha256({found.chunk->title, found.chunk->text})).substr(0, 12), made.id);
    made.title = found.chunk->title;
    made.text = found.chunk->text;
    return made;
}

std::optional<source> library::find(std::string_view ref, const audience& reader) const {
    const auto first_colon = ref.find(':');
    const auto second_colon = ref.find(':', first_colon + 1);
    const auto id = ref.substr(second_colon + 1);
    if (const auto number = faq_by_id_.find(id); ref.starts_with(faq_prefix) && number != faq_by_id_.end()) {
        const auto& item = faq_[number->second];
        if (serves(item, reader)) {
            return source_of(item, std::string(ref.substr(first_colon + 1, second_colon - first_colon - 1)));
        }
    } else if (const auto chunk = passage_by_id_.find(id);
               chunk != passage_by_id_.end() && passages_[chunk->second].entry->metadata.serves(reader)) {
        auto found = source_of(passages_[chunk->second]);
        return found.ref == ref ? std::optional(std::move(found)) : std::nullopt;
    }
    return std::nullopt;
}

std::vector<search_hit> library::best_faq(const search_request& asked, std::size_t count,
                                          std::vector<std::uint32_t>& numbers) const {
    auto scores = matcher_->scores(asked.question);
    if (!asked.similarities.empty() && !scores.empty()) {
        matcher_->blend(scores, asked.similarities);
    }
    numbers =
        best_rows(scores, count, [&](std::size_t number) { return serves(faq_[number], asked.reader); });
    std::vector<search_hit> hits;
    hits.reserve(numbers.size());
    for (const auto number : numbers) {
        hits.push_back({source_of(faq_[number], asked.language), scores[number]});
    }
    return hits;
}

std::vector<search_hit> library::list_faq(const search_request& asked) const {
    constexpr std::size_t listed = 20;
    std::vector<std::uint32_t> numbers;
    auto hits = best_faq(asked, listed, numbers);
    for (std::uint32_t number = 0; number < faq_.size() && hits.size() < listed; ++number) {
        if (serves(faq_[number], asked.reader) && std::count(numbers.begin(), numbers.end(), number) == 0) {
            hits.push_back({source_of(faq_[number], asked.language)});
        }
    }
    return hits;
}

std::optional<faq_match> library::match_faq(const search_request& asked) const {
    std::vector<std::uint32_t> numbers;
    auto hits = best_faq(asked, 1, numbers);
    if (hits.empty() || hits.front().score < least_faq_score) {
        return std::nullopt;
    }
    const auto& item = faq_[numbers.front()];
    // "How to brew black tea" is near the entry on green tea, but a fact may speak of black tea itself.
    if (const auto cut = hits.front().score < close_faq_score ? cut_passage(asked) : std::nullopt) {
        const auto terms = index_->question_terms(asked.question);
        const auto wording =
            fmt::format("{}\n{}", fmt::join(item.entry->questions, "\n"), hits.front().source.text);
        if (index_->covered_by(terms, cut->first.title + "\n" + cut->second).share >
            index_->covered_by(terms, wording).share) {
            return std::nullopt;
        }
    }
    return faq_match{std::move(hits.front()), item.about_price};
}

std::vector<std::uint32_t> library::best_passages(const search_request& asked, bool facts_only) const {
    return index_->search(asked.question,
                          asked.similarities.empty() ? asked.similarities
                                                     : asked.similarities.subspan(matcher_->example_count()),
                          [&](std::size_t number) {
                              const auto& owner = *passages_[number].entry;
                              return (!facts_only || owner.type == source_type::fact) &&
                                     owner.metadata.serves(asked.reader);
                          });
}

std::vector<search_hit> library::search(const search_request& asked) const {
    std::vector<std::uint32_t> numbers;
    const auto from_faq = best_faq(asked, hits_given, numbers);
    const auto terms = index_->question_terms(asked.question);
    std::vector<search_hit> from_passages;
    for (const auto number : best_passages(asked, false)) {
        auto found = source_of(passages_[number]);
        auto score = index_->covered_by(terms, found.title + "\n" + found.text).share;
        if (!asked.similarities.empty()) {
            score = std::max<double>(score, asked.similarities[matcher_->example_count() + number]);
        }
        from_passages.push_back({std::move(found), score});
    }
    // The fused order stands; scores only place the passages among the FAQ entries.
    for (auto later = from_passages.size(); later-- > 1;) {
        from_passages[later - 1].score = std::max(from_passages[later - 1].score, from_passages[later].score);
    }
    const auto drafted =
        from_faq.begin() + (!from_faq.empty() && from_faq.front().score >= least_faq_score ? 1 : 0);
    std::vector<search_hit> hits(from_faq.begin(), drafted);
    std::merge(from_passages.begin(), from_passages.end(), drafted, from_faq.end(), std::back_inserter(hits),
               [](const search_hit& left, const search_hit& right) { return left.score > right.score; });
    hits.resize(std::min(hits.size(), hits_given));
    return hits;
}

std::optional<std::pair<source, std::string>> library::cut_passage(const search_request& asked) const {
    constexpr std::size_t passages_tried = 2;
    const auto terms = index_->question_terms(asked.question);
    auto best = best_passages(asked, true);
    best.resize(std::min(best.size(), passages_tried));
    for (const auto number : best) {
        if (auto text = cut_excerpt(*index_, terms, *passages_[number].chunk); !text.empty()) {
            return std::pair(source_of(passages_[number]), std::move(text));
        }
    }
    return std::nullopt;
}

std::vector<source> library::all_sources() const {
    std::vector<source> sources;
    for (const auto& item : faq_) {
        for (const auto& language : item.answer_languages) {
            sources.push_back(source_of(item, language));
            sources.back().title = item.entry->questions.front();
        }
    }
    std::transform(passages_.begin(), passages_.end(), std::back_inserter(sources),
                   [&](const passage& one) { return source_of(one); });
    return sources;
}

std::vector<mandatory_notice> library::notices(const audience& reader) const {
    std::vector<mandatory_notice> found;
    for (const auto* one : with_rules_) {
        if (one->metadata.serves(reader)) {
            found.insert(found.end(), one->notices.begin(), one->notices.end());
        }
    }
    return found;
}

std::vector<std::string> library::approved_wording(const audience& reader) const {
    std::vector<std::string> found;
    for (const auto* one : with_rules_) {
        if (one->metadata.serves(reader)) {
            found.insert(found.end(), one->approved_wording.begin(), one->approved_wording.end());
        }
    }
    return found;
}

std::vector<std::string> library::texts_to_embed() const {
    std::vector<std::string> texts;
    for (const auto& item : faq_) {
        for (const auto& asked : item.entry->questions) {
            texts.push_back(mask_amounts(*words_, asked, masking::prices));
        }
    }
    for (const auto& [owner, part] : passages_) {
        texts.push_back(trim(mask_amounts(*words_, part->title + "\n" + part->text, masking::prices)));
    }
    return texts;
}

}  // namespace countersign
