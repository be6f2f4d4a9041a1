#include "core/store/search.hpp"

#include <re2/re2.h>

#include <boost/algorithm/string.hpp>
#include <unordered_set>

#include "core/base/crash_record.hpp"
#include "core/store/connection.hpp"
#include "core/text/fold.hpp"
#include "core/text/tokens.hpp"

namespace countersign::store {
namespace {

// Each Chinese character is a term, and a Chinese word a phrase of them.
std::string terms_in(std::string_view folded) {
    std::string terms;
    for (const auto& one : tokenize(folded)) {
        if (one.type != token_type::mark) {
            terms.append(terms.empty() ? "" : " ").append(one.text);
        }
    }
    return terms;
}

std::string match_expression(const std::string& text) {
    std::vector<std::string> words;
    std::string expression;
    for (const auto& word : boost::split(words, fold(text), boost::is_any_of(" \n"))) {
        if (const auto terms = boost::erase_all_copy(terms_in(word), "\""); !terms.empty()) {
            // One letter begins too many words to be worth waiting for.
            expression += '"' + terms + (terms.size() > 1 ? "\"* " : "\" ");
        }
    }
    return expression;
}

// A phone number is typed with a plus, spaces and dashes, and stored without.
std::string as_stored(const std::string& text) {
    static const RE2 phone(R"([+(]*\d[\d ()-]*)");
    auto digits = fold(text);
    return RE2::FullMatch(digits, phone) && RE2::GlobalReplace(&digits, R"(\D)", "") >= 0 ? digits : text;
}

}  // namespace

std::int64_t count_unindexed_messages(connection& db) {
    return db.one<std::int64_t>("SELECT (SELECT max(id) FROM messages) - messages_indexed FROM instance")
        .value();
}

void index_messages(connection& db, std::int64_t limit) {
    struct row {
        row_id id = 0;
        std::string text;
    };
    const auto rows = db.all<row>(
        "SELECT id, text FROM messages WHERE id > (SELECT messages_indexed FROM instance) ORDER BY id LIMIT "
        "?",
        limit);
    std::size_t bytes_added = 0;
    for (const auto& [id, text] : rows) {
        const crash_blame in_hand(stored_work::indexing, id);
        if (const auto terms = keeps_crashing(stored_work::indexing, id) ? "" : terms_in(fold(text));
            !terms.empty()) {
            db.run("INSERT INTO message_search (rowid, terms) VALUES (?, ?)", id, terms);
            bytes_added += terms.size();
        }
    }
    if (!rows.empty()) {
        db.run("UPDATE instance SET messages_indexed = ?", rows.back().id);
        merge_message_index(db, pages_to_merge(bytes_added));
    }
}

std::vector<search_match> search_conversations(connection& db, const std::string& text, std::size_t limit,
                                               const std::function<bool(row_id)>& is_wanted) {
    auto pattern = as_stored(text);
    RE2::GlobalReplace(&pattern, R"([%_\\])", R"(\\\0)");
    pattern = '%' + pattern + '%';
    std::vector<search_match> found;
    std::unordered_set<row_id> met;
    const auto take = [&](const search_match& match) {
        if (met.insert(match.conversation_id).second && is_wanted(match.conversation_id)) {
            found.push_back(match);
        }
        return found.size() < limit;
    };
    db.each<search_match>(
        take,
        R"(SELECT id, NULL FROM conversations WHERE name LIKE ?1 ESCAPE '\' OR phone LIKE ?1 ESCAPE '\' OR user_id = ?2 ORDER BY id DESC)",
        pattern, text);
    if (const auto expression = match_expression(text); !expression.empty() && found.size() < limit) {
        db.each<search_match>(
            take,
            "SELECT m.conversation_id, m.id FROM message_search s JOIN messages m ON m.id = s.rowid WHERE "
            "message_search MATCH ? ORDER BY s.rowid DESC LIMIT 20000",
            expression);
    }
    return found;
}

void merge_message_index(connection& db, std::int64_t pages) {
    db.run("INSERT INTO message_search (message_search, rank) VALUES ('merge', ?)", pages);
}

}  // namespace countersign::store
