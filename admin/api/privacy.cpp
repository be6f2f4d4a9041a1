#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "admin/server/folders.hpp"
#include "bridge/media/archive.hpp"
#include "core/audit/log.hpp"
#include "core/privacy/erasure.hpp"
#include "core/privacy/retention.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"

namespace countersign::api {
namespace {

// Where it is not yet possible, the housekeeper tries again.
task<> finish_erasure(const call& made) {
    co_await run_on(made.shared.long_reads, [&] {
        scratch_folder::sweep(made.shared.home.database().parent_path());
        made.office().finish_erasure();
    });
}

void write_customer(txn& tx, const call& made, archive_writer& archive) {
    auto conversations = json::array();
    for (const auto& chat : conversations_of_customer(tx, made.id()).value()) {
        auto view = full_view_of(tx, chat);
        view["customer"].update({{"phone", chat.phone}, {"user_id", chat.user_id}});
        view["messages"] = views_of(store::list_messages(tx.db, chat.id, INT64_MAX, INT64_MAX),
                                    [&](const message& one) { return view_of(tx, one); });
        view["drafts"] = views_of(store::texts_of(tx.db, chat.id).drafts, [&](row_id id) {
            return view_of(tx, chat, store::find_draft(tx.db, id).value());
        });
        conversations.push_back(std::move(view));
        for (const auto id : store::stored_media(tx.db, chat.id)) {
            archive.add_file(fmt::format("media/{}", id), made.office().media_path(id), false);
        }
    }
    archive.add_text("customer.json", json{{"conversations", conversations}}.dump(
                                          1, ' ', false, json::error_handler_t::replace));
}

}  // namespace

task<http::response> export_conversation(const call& made) {
    const auto folder = std::make_shared<scratch_folder>(made.shared.home.database().parent_path());
    auto answer = attachment(fmt::format("customer-{}.zip", made.id()), "application/zip");
    answer.file = folder->path() / "export.zip";
    answer.held = folder;
    co_await run_on(made.shared.long_reads, [&] {
        archive_writer archive(answer.file);
        made.office().read_now([&](txn& tx) { write_customer(tx, made, archive); });
        archive.finish();
        answer.file_length = std::filesystem::file_size(answer.file);
    });
    co_await made.write(
        [&](txn& tx) { audit(tx, audit_kind::exported, made.id(), {{"what", "customer"}}, &made.by); });
    co_return answer;
}

task<http::response> erase_conversation(const call& made) {
    const auto erased =
        co_await made.write([&](txn& tx) { return erase_customer(tx, made.by, made.id()).value(); });
    co_await finish_erasure(made);
    co_return http::json_response({{"deferred", !erased}});
}

task<http::response> put_hold(const call& made) {
    co_await made.write([&](txn& tx) { place_hold(tx, made.by, made.id(), made.text("reason")).value(); });
    co_return done();
}

task<http::response> delete_hold(const call& made) {
    co_await made.write([&](txn& tx) { release_hold(tx, made.by, made.id()).value(); });
    co_await finish_erasure(made);
    co_return done();
}

}  // namespace countersign::api
