#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "core/reports/measures.hpp"
#include "core/store/conversations.hpp"
#include "kb/teaching.hpp"

namespace countersign::api {
namespace {

BOOST_DEFINE_ENUM_CLASS(report_format, json, csv)

task<http::response> change_flag(const call& made, std::function<result<void>(txn&)> work) {
    co_return http::json_response(co_await made.write([&](txn& tx) {
        work(tx).value();
        return view_of(tx, store::find_message(tx.db, made.id()).value());
    }));
}

}  // namespace

task<http::response> get_report(const call& made) {
    const auto kind =
        from_name<report_kind>(made.request.path.substr(made.request.path.rfind('/') + 1)).value();
    const auto parameter = [&](std::string_view name) { return std::string(made.request.parameter(name)); };
    const report_request asked{parameter("from"), parameter("until"), parameter("channel"), parameter("team"),
                               parameter("person")};
    const auto format = made.choice("format", report_format::json);
    co_return co_await made.office().read_at_leisure([&](txn& tx) {
        const auto report = make_report(tx, kind, asked).value();
        if (format == report_format::json) {
            return http::json_response(report);
        }
        auto answer = attachment(fmt::format("{}-{}-{}.csv", name_of(kind), text_member(report, "from"),
                                             text_member(report, "until")),
                                 "text/csv; charset=utf-8");
        answer.body = report_as_csv(report, tx.shop.calendar);
        return answer;
    });
}

task<http::response> put_wrong_promise(const call& made) {
    return change_flag(made, [&](txn& tx) {
        return flag_wrong_promise(tx, made.by, made.id(), named<promise_cause>("cause", made.text("cause")),
                                  made.optional_text("note"));
    });
}

task<http::response> delete_wrong_promise(const call& made) {
    return change_flag(made, [&](txn& tx) { return unflag_wrong_promise(tx, made.by, made.id()); });
}

}  // namespace countersign::api
