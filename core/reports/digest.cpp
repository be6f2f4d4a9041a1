#include <unordered_set>

#include "core/reports/reports.hpp"
#include "core/store/annotations.hpp"
#include "core/store/conversations.hpp"
#include "core/store/worklist.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_listed = 200;

json digest_row(txn& tx, row_id conversation_id, std::optional<row_id> message_id) {
    const auto chat = store::find_conversation(tx.db, conversation_id).value();
    const auto standing = store::standing_of(tx.db, chat.id);
    const auto open = store::open_questions(tx.db, chat.id, message_id ? 0 : 1);
    const auto said =
        store::find_message(tx.db, message_id.value_or(open.empty() ? 0 : open.back().message_id));
    return {{"conversation_id", chat.id},
            {"channel", chat.channel},
            {"customer", {{"id", chat.customer_id()}, {"name", text_or_null(chat.name)}}},
            {"text", said ? first_characters(said->text, 200) : ""},
            {"at", said ? said->at : standing.waiting_since},
            {"tags", store::tags_of(tx.db, chat.id)},
            {"open", standing.waiting_since.has_value()}};
}

BOOST_DEFINE_ENUM_CLASS(digest_list, asked, price, complaints)
constexpr std::array digest_lists{digest_list::asked, digest_list::price, digest_list::complaints};

bool belongs_in(digest_list list, intent found, bool grievance) {
    switch (list) {
        case digest_list::asked: return !is_small_talk(found) && found != intent::none;
        case digest_list::price: return is_price(found);
        default: return grievance || is_grievance(found);
    }
}

// Who wrote in the period, and about what.
class writers {
public:
    writers(store::connection& db, const report_filter& wanted)
        : db_(db), marks_(store::last_conversation_id(db) + 1, wanted.channel.empty() ? chosen : 0) {
        for (const auto id : store::conversation_ids_on(db, wanted.channel)) {
            marks_[id] = chosen;
        }
        for (int found = 0; found <= static_cast<int>(intent::none); ++found) {
            read(wanted, static_cast<intent>(found), false);
            read(wanted, static_cast<intent>(found), true);
        }
    }

    bool is_chosen(row_id conversation_id) const { return marks_[conversation_id] != 0; }
    std::int64_t messages() const { return messages_; }
    std::int64_t conversations() const { return count_marked(wrote); }
    std::int64_t count(digest_list list) const { return count_marked(mark_of(list)); }

    // The first conversations to belong in it, each with the message that put it there.
    std::vector<store::arrival> first_in(digest_list list) {
        auto first = store::arrivals_by_time(db_, earliest_[list]);
        std::unordered_set<row_id> met;
        std::erase_if(first, [&](const store::arrival& one) {
            return met.size() == max_listed || !met.insert(one.conversation_id).second;
        });
        return first;
    }

private:
    static constexpr std::uint8_t chosen = 1;
    static constexpr std::uint8_t wrote = 2;
    static std::uint8_t mark_of(digest_list list) { return 4 << static_cast<int>(list); }

    std::int64_t count_marked(std::uint8_t mark) const {
        return std::ranges::count_if(marks_, [&](std::uint8_t marks) { return (marks & mark) != 0; });
    }

    // One kind at a time, since reading each message's kind would cost more than all the rest.
    void read(const report_filter& wanted, intent found, bool grievance) {
        auto marks = wrote;
        for (const auto list : digest_lists) {
            marks |= belongs_in(list, found, grievance) ? mark_of(list) : 0;
        }
        std::unordered_map<row_id, row_id> first_messages;
        store::each_arrival(db_, {wanted.from, wanted.before, found, grievance},
                            [&](const store::arrival& one) {
                                if (is_chosen(one.conversation_id)) {
                                    ++messages_;
                                    marks_[one.conversation_id] |= marks;
                                    if (first_messages.size() < max_listed) {
                                        first_messages.try_emplace(one.conversation_id, one.id);
                                    }
                                }
                                return first_messages.size() < max_listed;
                            });
        for (const auto list : digest_lists) {
            for (const auto& [conversation_id, message_id] : first_messages) {
                if (belongs_in(list, found, grievance)) {
                    earliest_[list].push_back(message_id);
                }
            }
        }
    }

    store::connection& db_;
    std::vector<std::uint8_t> marks_;  // by conversation id, which is dense
    std::map<digest_list, std::vector<row_id>> earliest_;
    std::int64_t messages_ = 0;
};

}  // namespace

std::vector<store::arrival> first_to_ask(txn& tx, const report_scope& scope) {
    return writers(tx.db, scope.filter).first_in(digest_list::asked);
}

json digest_report(txn& tx, const report_scope& scope) {
    writers found(tx.db, scope.filter);
    auto report = report_heading(scope);
    report["counts"] = {{"messages", found.messages()}, {"conversations", found.conversations()}};
    for (const auto list : digest_lists) {
        const std::string name(name_of(list));
        report["counts"][name] = found.count(list);
        report[name] = views_of(found.first_in(list), [&](const store::arrival& one) {
            return digest_row(tx, one.conversation_id, one.id);
        });
    }
    auto open = store::waiting_since_before(tx.db, scope.filter.before);
    std::erase_if(open, [&](row_id id) { return !found.is_chosen(id); });
    report["counts"]["open"] = open.size();
    open.resize(std::min(open.size(), max_listed));
    report["open"] = views_of(open, [&](row_id id) { return digest_row(tx, id, std::nullopt); });
    return report;
}

}  // namespace countersign
