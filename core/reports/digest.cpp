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
    const auto active = store::activity_between(tx.db, scope.filter);
    std::int64_t messages = 0;
    std::map<std::string, digest_list> lists{{"asked", {}}, {"price", {}}, {"complaints", {}}, {"open", {}}};
    for (const auto& part : active) {
        messages += part.messages;
        for (const auto& [name, message_id] : {std::pair("asked", part.first_question),
                                               {"price", part.price_question},
                                               {"complaints", part.complaint}}) {
            if (message_id) {
                lists[name].add(tx, part.conversation_id, message_id);
            }
        }
    }
    for (const auto id : store::waiting_since_before(tx.db, scope.filter.before, scope.filter.channel)) {
        lists["open"].add(tx, id, std::nullopt);
    }
    auto report = report_heading(scope);
    report["counts"] = {{"messages", messages}, {"conversations", active.size()}};
    for (auto& [name, list] : lists) {
        list.put_in(report, name);
    }
    return report;
}

}  // namespace countersign
