#include "kb/review.hpp"

#include <fmt/format.h>

#include "core/guard/scanner.hpp"
#include "core/text/unicode.hpp"
#include "kb/load/folder.hpp"

namespace countersign {
namespace {

constexpr int expiring_within_days = 14;
constexpr int unchecked_after_days = 90;
constexpr float same_question = 0.8F;

bool can_both_serve(const entry_metadata& left, const entry_metadata& right) {
    const auto ends_before = [](const entry_metadata& first, const entry_metadata& second) {
        return first.valid_until && first.valid_until < second.valid_from;
    };
    return !ends_before(left, right) && !ends_before(right, left) &&
           (left.channels.empty() || right.channels.empty() ||
            std::find_first_of(left.channels.begin(), left.channels.end(), right.channels.begin(),
                               right.channels.end()) != left.channels.end());
}

void check_faq(const library& books, std::vector<concern>& found) {
    std::set<std::pair<std::size_t, std::size_t>> reported;
    for (std::size_t number = 0; number < books.faq().size(); ++number) {
        const auto& item = books.faq()[number];
        const auto& one = *item.entry;
        if (item.withheld) {
            found.push_back({concern_kind::withheld, &one, one.line,
                             "states money but has no `valid_until`, so it is not served"});
        }
        if (std::set(item.answer_languages.begin(), item.answer_languages.end()).size() <
            one.answers.size()) {
            found.push_back({concern_kind::unused_answer, &one, one.line,
                             "has two different answers in one language; only the first is used"});
        }
        for (const auto& asked : one.questions) {
            auto others = books.matcher().entries_asking(asked, same_question);
            std::erase(others, number);
            for (const auto other : std::span(others).first(std::min<std::size_t>(others.size(), 2))) {
                const auto& rival = *books.faq()[other].entry;
                if (rival.answers != one.answers && can_both_serve(one.metadata, rival.metadata) &&
                    reported.insert(std::minmax<std::size_t>({number, other})).second) {
                    found.push_back({concern_kind::duplicate_question, &one, one.line,
                                     fmt::format("\"{}\" is nearly the same question as one of `{}`, which "
                                                 "has a different answer",
                                                 asked, rival.id)});
                }
            }
        }
    }
}

// Two sentences conflict when they say the same thing but for their figures.
class figure_comparison {
public:
    figure_comparison(const lexicon& words, std::vector<concern>& found) : words_(words), found_(found) {}

    void add(const entry& owner, std::size_t line, const std::string& text) {
        for (const auto sentence : split_sentences(text)) {
            statement stated{&owner, &text, sentence, scan_figures(words_, sentence)};
            if (stated.figures.empty()) {
                continue;
            }
            const auto subject = subject_of(stated);
            const auto [known, is_new] = by_subject_.emplace(subject, stated);
            const auto& earlier = known->second;
            if (!is_new && subject.size() > stated.figures.size() && earlier.text != &text &&
                can_both_serve(owner.metadata, earlier.owner->metadata) &&
                !std::equal(stated.figures.begin(), stated.figures.end(), earlier.figures.begin(),
                            earlier.figures.end(), std::mem_fn(&figure::is_supported_by))) {
                found_.push_back({concern_kind::conflicting_figures, &owner, line,
                                  fmt::format("says \"{}\", but `{}` says \"{}\"", sentence,
                                              earlier.owner->id, earlier.sentence)});
            }
        }
    }

private:
    struct statement {
        const entry* owner;
        const std::string* text;
        std::string_view sentence;
        std::vector<figure> figures;
    };

    std::multiset<std::uint64_t> subject_of(const statement& stated) const {
        std::multiset<std::uint64_t> subject;
        std::string rest(stated.sentence);
        for (const auto& found : stated.figures) {
            // A model number is part of the subject.
            if (found.kind != figure_kind::number) {
                rest.replace(found.begin, found.end - found.begin, found.end - found.begin, ' ');
            }
            subject.insert(static_cast<std::uint64_t>(found.kind));
        }
        const auto folded = fold(rest);
        for (const auto& one : terms_of(words_, tokenize(folded))) {
            subject.insert(one.hash);
        }
        return subject;
    }

    const lexicon& words_;
    std::vector<concern>& found_;
    std::map<std::multiset<std::uint64_t>, statement> by_subject_;
};

}  // namespace

std::vector<concern> check_library(const library& books, const std::set<std::string>& channel_names,
                                   const confirmation_lookup& confirmed) {
    std::vector<concern> found;
    check_faq(books, found);
    figure_comparison figures(books.words(), found);
    for (const auto& one : books.entries()) {
        for (const auto& answer : one.answers) {
            figures.add(one, one.line, answer);
        }
        for (const auto& part :
             one.type == source_type::fact ? std::span(one.chunks) : std::span<const chunk>()) {
            figures.add(one, part.line, part.text);
        }
        for (const auto& name : one.metadata.channels) {
            if (!channel_names.contains(name)) {
                found.push_back({concern_kind::unknown_channel, &one, one.line,
                                 fmt::format("names the channel `{}`, which is not in the settings", name)});
            }
        }
        const bool vouched_for = confirmed(books.digest_of(one)).has_value();
        std::vector<std::string_view> missing;
        for (const auto& [name, present] : {std::pair("owner", !one.metadata.owner.empty()),
                                            {"checked", one.metadata.checked || vouched_for}}) {
            if (!present) {
                missing.emplace_back(name);
            }
        }
        if (!vouched_for && (std::ranges::any_of(one.answers, is_sample_text) ||
                             std::ranges::any_of(one.chunks, is_sample_text, &chunk::text))) {
            found.push_back({concern_kind::sample, &one, one.line,
                             "is still the starter's sample text; edit or confirm it"});
        } else if (!missing.empty()) {
            found.push_back({concern_kind::missing_metadata, &one, one.line,
                             fmt::format("has no `{}`", fmt::join(missing, "` or `"))});
        }
    }
    return found;
}

std::vector<concern> review_list(const library& books, cctz::civil_day today,
                                 const confirmation_lookup& confirmed) {
    constexpr int week = 7;
    std::vector<concern> found;
    for (const auto& one : books.entries()) {
        const auto vouched = confirmed(books.digest_of(one));
        const auto checked = std::max(vouched, one.metadata.checked);
        const auto until = one.metadata.valid_until;
        if (until && *until < today) {
            if (vouched <= until) {
                found.push_back({concern_kind::expired, &one, one.line, "expired on " + to_text(until)});
            }
        } else if (until && *until - today <= expiring_within_days &&
                   (!vouched || today - *vouched >= week)) {
            found.push_back({concern_kind::expiring, &one, one.line, "expires on " + to_text(until)});
        } else if (!checked || today - *checked > unchecked_after_days) {
            found.push_back({concern_kind::unchecked, &one, one.line,
                             checked ? "was last checked on " + to_text(checked) : "has never been checked"});
        }
    }
    std::sort(found.begin(), found.end(), [](const concern& left, const concern& right) {
        return std::tie(left.entry->metadata.owner, left.entry->id) <
               std::tie(right.entry->metadata.owner, right.entry->id);
    });
    return found;
}

std::vector<std::string> marks_of(const lexicon& words, std::string_view text) {
    std::set<std::string> marks;
    for (const auto& found : scan_figures(words, text)) {
        if (found.states_price()) {
            marks.insert(found.is_discount ? "offer" : "price");
        } else if (found.kind == figure_kind::duration || found.kind == figure_kind::date) {
            marks.insert("time_limit");
        }
    }
    const auto folded = fold(text);
    for (const auto& [list, mark] :
         {std::pair(word_list::offer_claims, "offer"), {word_list::risk_words, "promise"}}) {
        if (words.words(list).occurs_in(tokenize(folded))) {
            marks.insert(mark);
        }
    }
    return {marks.begin(), marks.end()};
}

}  // namespace countersign
