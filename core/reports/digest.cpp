#include "core/reports/reports.hpp"
#include "core/store/annotations.hpp"
#include "core/store/conversations.hpp"
#include "core/store/worklist.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_listed = 200;

// A list that counts all that it is given, and shows the first of them.
class digest_list {
public:
    void add(txn& tx, row_id conversation_id, std::optional<row_id> message_id) {
        if (++count_ > max_listed) {
            return;
        }
        const auto chat = store::find_conversation(tx.db, conversation_id).value();
        const auto standing = store::standing_of(tx.db, chat.id);
        const auto open = store::open_questions(tx.db, chat.id, message_id ? 0 : 1);
        const auto said =
            store::find_message(tx.db, message_id.value_or(open.empty() ? 0 : open.back().message_id));
        rows_.push_back(
            {{"conversation_id", chat.id},
             {"channel", chat.channel},
             {"customer",
              {{"id", chat.customer_id()}, {"name", chat.name.empty() ? json() : json(chat.name)}}},
             {"text", said ? first_characters(said->text, 200) : ""},
             {"at", said ? said->at : standing.waiting_since},
             {"tags", store::tags_of(tx.db, chat.id)},
             {"open", standing.waiting_since.has_value()}});
    }

    void put_in(json& report, const std::string& name) {
        report["counts"][name] = count_;
        report[name] = std::move(rows_);
    }

private:
    std::size_t count_ = 0;
    json rows_ = json::array();
};

}  // namespace

json digest_report(txn& tx, const report_scope& scope) {
    std::int64_t messages = 0;
    std::int64_t conversations = 0;
    std::array<digest_list, 3> lists;
    // By conversation id, which is dense: a bit for each list that holds it, and one for having written.
    std::vector<std::uint8_t> marks;
    store::each_arrival(tx.db, scope.filter, [&](const store::arrival& one) {
        marks.resize(std::max(marks.size(), static_cast<std::size_t>(one.conversation_id) + 1));
        auto& marked = marks[one.conversation_id];
        const auto is_first = [&](std::size_t bit, bool applies) {
            return applies && (std::exchange(marked, marked | (1U << bit)) & (1U << bit)) == 0;
        };
        const std::array belongs{!is_small_talk(one.intent) && one.intent != intent::none,
                                 is_price(one.intent), one.grievance || is_grievance(one.intent)};
        for (std::size_t list = 0; list < lists.size(); ++list) {
            if (is_first(list, belongs[list])) {
                lists[list].add(tx, one.conversation_id, one.id);
            }
        }
        conversations += is_first(lists.size(), true) ? 1 : 0;
        ++messages;
    });
    digest_list open;
    for (const auto id : store::waiting_since_before(tx.db, scope.filter.before, scope.filter.channel)) {
        open.add(tx, id, std::nullopt);
    }
    auto report = report_heading(scope);
    report["counts"] = {{"messages", messages}, {"conversations", conversations}};
    auto& [asked, price, complaints] = lists;
    asked.put_in(report, "asked");
    price.put_in(report, "price");
    complaints.put_in(report, "complaints");
    open.put_in(report, "open");
    return report;
}

}  // namespace countersign
