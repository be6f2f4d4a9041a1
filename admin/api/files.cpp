#include <fmt/core.h>

#include "admin/api/handlers.hpp"
#include "admin/server/owner_files.hpp"
#include "core/audit/log.hpp"
#include "core/conversation/annotations.hpp"
#include "core/store/accounts.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

using file_path = std::filesystem::path;

file_path path_in(const call& made) { return owner_file_at(made.request.parameter("path")).value(); }

json view_of_file(const instance& home, const file_path& path) {
    constexpr std::size_t max_edited_bytes = 500'000;
    const auto file = read_file_if_present(home.folder() / path);
    json view{{"path", path.string()}, {"digest", to_hex(sha256({file.content}))}, {"text", nullptr}};
    try {
        if (file.content.size() <= max_edited_bytes && !file.content.starts_with("PK\3\4")) {
            view["text"] = decode_text_file(file);
        }
    } catch (const input_error&) {
        return view;
    }
    return view;
}

// Changes take turns on the slow thread, so `check` sees the file as it will be replaced. No content deletes
// it.
task<http::response> change_file(const call& made, file_path path, std::optional<std::string> content,
                                 std::function<void(bool exists)> check) {
    const auto& home = made.shared.home;
    json view;
    co_await made.office().compute([&] {
        made.office().read_now([&](txn& tx) { made.require_unchanged_caller(tx); });
        check(std::filesystem::exists(home.folder() / path));
        if (content) {
            save_owner_file(home, *made.shared.chores.current().books, path, *content).value();
        } else {
            std::filesystem::remove(home.folder() / path);
        }
        view = view_of_file(home, path);
        made.office().write_now([&](txn& tx) {
            audit(tx, audit_kind::file_changed, std::nullopt,
                  {{"path", path.string()}, {"sha256", content ? view["digest"] : json()}}, &made.by);
        });
        made.shared.chores.reload_now();
    });
    co_return http::json_response(view);
}

json view_of_proposal(txn& tx, const proposal& shown) {
    return {{"id", shown.id},
            {"question", shown.question},
            {"answer", shown.answer},
            {"author", store::load_user(tx.db, shown.author_id).name},
            {"conversation_id", shown.conversation_id},
            {"at", shown.at}};
}

task<> require_proposal(const call& made) {
    if (!co_await made.office().read([&](txn& tx) { return store::has_proposal(tx.db, made.id()); })) {
        refuse(refusal::not_found, "There is no such proposal. Someone may have dealt with it.");
    }
}

}  // namespace

task<http::response> list_files(const call& made) {
    const auto& home = made.shared.home;
    co_return co_await made.office().read([&](txn&) {
        return http::json_response(page_of(views_of(owner_files(home), [&](const file_path& path) {
            std::error_code missing;
            const auto size = std::filesystem::file_size(home.folder() / path, missing);
            return json{{"path", path.string()}, {"size", missing ? 0 : size}};
        })));
    });
}

task<http::response> get_file(const call& made) {
    const auto path = path_in(made);
    co_return co_await made.office().read([&](txn&) {
        if (*path.begin() == "kb" && !std::filesystem::is_regular_file(made.shared.home.folder() / path)) {
            refuse(refusal::not_found, "There is no such file.");
        }
        return http::json_response(view_of_file(made.shared.home, path));
    });
}

task<http::response> put_file(const call& made) {
    const auto path = path_in(made);
    return change_file(made, path, made.text("text"), [&made, path](bool exists) {
        if (exists && member(made.body, "digest") != view_of_file(made.shared.home, path)["digest"]) {
            refuse(refusal::conflict,
                   member(made.body, "digest").is_null()
                       ? "There is already a file of that name."
                       : "Someone has changed this file since you opened it. Open it again.");
        }
    });
}

task<http::response> upload_file(const call& made) {
    return change_file(made, path_in(made), made.request.body, [&](bool exists) {
        if (exists && made.request.parameter("replace") != "true") {
            throw problem_error({refusal::conflict, "There is already a file of that name.", "", "replace"});
        }
    });
}

task<http::response> delete_file(const call& made) {
    const auto path = path_in(made);
    return change_file(made, path, std::nullopt, [path](bool exists) {
        if (!exists || *path.begin() != "kb") {
            refuse(refusal::not_found, "There is no such knowledge file.");
        }
    });
}

task<http::response> list_proposals(const call& made) {
    const auto wanted = made.page(50);
    co_return co_await made.office().read([&](txn& tx) {
        return http::json_response(page_from(store::list_proposals(tx.db, wanted.before(), wanted.limit + 1),
                                             wanted,
                                             [&](const proposal& one) { return view_of_proposal(tx, one); }));
    });
}

task<http::response> create_proposal(const call& made) {
    const proposal wanted{.conversation_id = made.optional_id("conversation_id"),
                          .question = made.text("question"),
                          .answer = made.text("answer")};
    const auto view = co_await made.write(
        [&](txn& tx) { return view_of_proposal(tx, propose_faq(tx, made.by, wanted).value()); });
    co_return http::json_response(view, 201);
}

task<http::response> discard_proposal(const call& made) {
    co_await require_proposal(made);
    co_await made.write([&](txn& tx) { store::drop_proposal(tx.db, made.id()); });
    co_return done();
}

task<http::response> create_faq(const call& made) {
    const new_faq wanted{made.optional_text("question"), made.text("answer"),
                         made.optional_text("valid_until"), made.by.person.name,
                         made.optional_text("replaces")};
    const auto books = made.shared.chores.current().books;
    const auto [path, content] = co_await made.office().read(
        [&](txn& tx) { return file_for_faq(made.shared.home, tx.shop, *books, wanted).value(); });
    co_return co_await change_file(made, path, content, [](bool) {});
}

task<http::response> accept_proposal(const call& made) {
    co_await require_proposal(made);
    auto saved = co_await create_faq(made);
    co_await made.write([&](txn& tx) { store::drop_proposal(tx.db, made.id()); });
    co_return saved;
}

}  // namespace countersign::api
