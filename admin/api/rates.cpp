#include "core/rates/rates.hpp"

#include "admin/api/handlers.hpp"
#include "core/store/accounts.hpp"

namespace countersign::api {
namespace {

json view_of_rate(txn& tx, const rate& shown) {
    return {{"name", shown.name},
            {"value", shown.value},
            {"unit", shown.unit},
            {"set_by", store::load_user(tx.db, shown.set_by).name},
            {"set_at", shown.set_at},
            {"fresh", is_fresh(tx, shown)},
            {"stale_at", instant(shown.set_at + tx.shop.rate_max_age)},
            {"line", line_of(tx.shop, shown)}};
}

}  // namespace

task<http::response> list_rates(const call& made) {
    co_return co_await made.office().read([](txn& tx) {
        auto items = json::array();
        for (const auto& shown : store::current_rates(tx.db)) {
            items.push_back(view_of_rate(tx, shown));
        }
        return http::json_response(page_of(std::move(items)));
    });
}

task<http::response> put_rate(const call& made) {
    const rate wanted{
        .name = made.path_value, .value = text_member(made.body, "value"), .unit = made.text("unit")};
    const bool confirmed = made.flag("confirm");
    co_return http::json_response(co_await made.write(
        [&](txn& tx) { return view_of_rate(tx, set_rate(tx, made.by, wanted, confirmed).value()); }));
}

task<http::response> delete_rate(const call& made) {
    co_await made.write([&](txn& tx) { retire_rate(tx, made.by, made.path_value).value(); });
    co_return done();
}

}  // namespace countersign::api
