#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "admin/server/notary.hpp"
#include "core/accounts/people.hpp"
#include "core/audit/cross_check.hpp"
#include "core/audit/search.hpp"
#include "core/audit/story.hpp"
#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/customers.hpp"

namespace countersign::api {
namespace {

task<> catch_up_with_log(desk& office) {
    constexpr std::int64_t at_once = 2000;
    const auto head = co_await office.read([](txn& tx) { return store::read_audit_head(tx.db).last_seq; });
    for (row_id before = -1, indexed = 0;
         (indexed = co_await office.read([](txn& tx) { return store::entries_indexed(tx.db); })) < head &&
         indexed != before;
         before = indexed) {
        co_await office.write([](txn& tx) { index_entries(tx.db, at_once); });
    }
}

log_filter filter_in(txn& tx, const call& made) {
    const auto parameter = [&](std::string_view name) { return std::string(made.request.parameter(name)); };
    log_filter wanted{.credential = parameter("credential"), .channel = parameter("channel")};
    if (!parameter("person").empty()) {
        wanted.user_id = require_user(tx.db, parameter("person")).value().id;
    }
    if (!wanted.credential.empty() && parse_integer(wanted.credential).value_or(0) < 1) {
        named<credential_kind>("credential", wanted.credential);
    }
    if (const auto id = made.number_parameter("conversation")) {
        wanted.conversations = {std::max<row_id>(*id, 0)};
    } else if (auto customer = parameter("customer"); !customer.empty()) {
        std::erase_if(customer, [](char one) { return one == '+' || one == ' '; });
        wanted.conversations.emplace();
        for (const auto& chat : store::conversations_with_ids(tx.db, customer, customer)) {
            wanted.conversations->push_back(chat.id);
        }
    }
    if (!parameter("kind").empty()) {
        wanted.kind = named<audit_kind>("kind", parameter("kind"));
    }
    if (const auto day = made.day_parameter("from")) {
        wanted.from = tx.shop.calendar.start_of(*day);
    }
    if (const auto day = made.day_parameter("until")) {
        wanted.before = tx.shop.calendar.start_of(*day + 1);
    }
    return wanted;
}

}  // namespace

task<http::response> list_audit(const call& made) {
    const auto wanted = made.page(50);
    co_await catch_up_with_log(made.office());
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_from(
            search_log(tx.db, filter_in(tx, made), 0, wanted.before(), wanted.limit + 1), wanted,
            [&](const store::audit_row& row) { return describe_entry(tx.db, row); }, &store::audit_row::seq));
    });
}

task<http::response> get_audit_state(const call& made) {
    co_return co_await made.office().read([](txn& tx) {
        const auto head = store::read_audit_head(tx.db);
        const auto last = last_checkpoint(tx.db);
        if (!last) {
            refuse(refusal::conflict, "The log has no intact checkpoint. Verify it.");
        }
        return http::json_response({{"entries", head.last_seq},
                                    {"head", to_hex(head.hash)},
                                    {"key", public_key_to_pem(last->key_in_force())},
                                    {"checkpoint", last->line()},
                                    {"checkpoint_at", last->at},
                                    {"unsigned", head.last_seq - last->seq},
                                    {"kinds", names_of<audit_kind>()}});
    });
}

task<http::response> verify_audit(const call& made) {
    const auto pasted = made.optional_text("checkpoints");
    const anchors trusted{.checkpoints = find_checkpoint_lines(pasted)};
    if (trusted.checkpoints.empty() && pasted.find_first_not_of(" \r\n") != std::string::npos) {
        refuse(refusal::unacceptable,
               "That text holds no whole checkpoint. One begins with \"countersign checkpoint\".");
    }
    audit_verdict verdict;
    co_await run_on(made.shared.long_reads, [&] { verdict = notary(made.shared.home).verify(trusted); });
    co_return http::json_response({{"entries", verdict.entries},
                                   {"approvals", verdict.approvals},
                                   {"fault", text_or_null(verdict.fault)}});
}

task<http::response> export_audit(const call& made) {
    const auto format = made.choice("format", export_format::jsonl);
    std::shared_ptr<log_export> lines;
    co_await made.office().compute([&] {
        try {
            lines = std::make_shared<log_export>(
                notary(made.shared.home).begin_export(format, authority::of(made.by)));
        } catch (const input_error&) {
            refuse(refusal::conflict, "The log cannot be signed, so it cannot be exported. Verify it.");
        }
    });
    auto answer = attachment(fmt::format("audit.{}", name_of(format)),
                             format == export_format::csv ? "text/csv; charset=utf-8" : "application/jsonl");
    answer.next_piece = [lines, &office = made.office(), proof = made.by.proof.id] {
        return office.read([lines, proof](txn& tx) {
            if (store::find_credential(tx.db, proof).value().ends_at <= tx.now) {
                refuse(refusal::unauthenticated, "an export was cut short, since its sign-in or token ended");
            }
            return lines->next_piece(tx.db);
        });
    };
    co_return answer;
}

task<http::response> get_story(const call& made) {
    co_await catch_up_with_log(made.office());
    co_return co_await made.office().read([&](txn& tx) {
        const auto told = story_of(tx, made.id()).value();
        const auto chat = store::find_conversation(tx.db, told.sent.conversation_id).value();
        return http::json_response(
            {{"message", view_of(tx, told.sent)},
             {"conversation", view_of(tx, chat)},
             {"recipient", told.given.phone.empty() ? told.given.recipient_user_id : told.given.phone},
             {"questions", views_of(told.questions, [&](const message& one) { return view_of(tx, one); })},
             {"drafts", views_of(told.drafts, [&](const draft& one) { return view_of(tx, chat, one); })},
             {"acknowledged", told.acknowledged},
             {"entries", views_of(told.entries,
                                  [&](const store::audit_row& row) { return describe_entry(tx.db, row); })},
             {"fault", text_or_null(fault_in_approval(tx.db, told.given))}});
    });
}

}  // namespace countersign::api
