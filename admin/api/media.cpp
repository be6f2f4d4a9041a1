#include "core/store/media.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "admin/api/handlers.hpp"
#include "admin/api/views.hpp"
#include "bridge/media/files.hpp"
#include "core/conversation/escalation.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

// Browsers and players ask for one range at a time.
void apply_range(std::string_view range, http::response& answer) {
    static const RE2 form(R"(bytes=(\d{1,18})-(\d{0,18}))");
    std::uint64_t first = 0;
    std::string last_text;
    const auto size = answer.file_length;
    if (RE2::FullMatch(range, form, &first, &last_text) && first < size) {
        const auto last =
            std::clamp<std::uint64_t>(parse_integer(last_text).value_or(INT64_MAX), first, size - 1);
        answer.status = 206;
        answer.file_offset = first;
        answer.file_length = last + 1 - first;
        answer.headers.emplace_back("Content-Range", fmt::format("bytes {}-{}/{}", first, last, size));
    }
}

}  // namespace

// The sender chose the type, so only those that cannot run script are shown in place.
task<http::response> get_media(const call& made) {
    static const RE2 harmless(
        R"((image/(?:jpeg|png|webp|gif)|audio/(?:ogg|wav|mpeg|mp4|aac)|video/(?:mp4|3gpp))(?:;.*)?)");
    const auto id = made.id();
    const auto file = co_await made.office().read([&](txn& tx) { return store::find_media(tx.db, id); });
    if (!file || file->state != media_state::stored) {
        refuse(refusal::not_found, "There is no such file, or it has not been downloaded.");
    }
    http::response answer{.content_type = "application/octet-stream",
                          .file = made.office().media_path(id),
                          .file_length = static_cast<std::uint64_t>(file->size)};
    const bool in_place = RE2::FullMatch(file->mime_type, harmless, &answer.content_type);
    answer.headers = {
        {"Content-Disposition",
         fmt::format("{}; filename*=UTF-8''{}", in_place ? "inline" : "attachment",
                     http::percent_encode(file->filename.empty() ? fmt::format("file-{}", id)
                                                                 : first_characters(file->filename, 200)))},
        {"Content-Security-Policy", "default-src 'none'; sandbox"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Accept-Ranges", "bytes"}};
    apply_range(made.request.headers.get("Range"), answer);
    co_return answer;
}

task<http::response> upload_media(const call& made) {
    static const RE2 mime_type(R"(([\w.+-]+/[\w.+-]+)(?:;.*)?)");
    const auto& content = made.request.body;
    media_file file{.conversation_id = made.id(),
                    .filename = first_characters(to_valid_utf8(made.request.parameter("filename")), 200),
                    .size = std::ssize(content),
                    .state = media_state::failed,
                    .due_at = current_time()};
    if (content.empty() || file.filename.empty() ||
        !RE2::FullMatch(made.request.headers.get("Content-Type"), mime_type, &file.mime_type)) {
        refuse(refusal::bad_request,
               "Send the file as the body, with its `Content-Type` and a `filename` in the query.");
    }
    co_await made.write([&](txn& tx) {
        file.channel = require_unerased(tx, file.conversation_id).value().channel;
        file.id = store::add_media(tx.db, file);
    });
    co_await made.office().compute([&] {
        const auto path = made.office().media_path(file.id);
        write_file(path, content);
        commit_file(path, path);
        file.digest = to_hex(sha256({content}));
    });
    file.state = media_state::stored;
    if (!co_await made.write([&](txn& tx) { return store::update_media(tx.db, file); })) {
        std::filesystem::remove(made.office().media_path(file.id));
        refuse(refusal::conflict, "The conversation has been erased.");
    }
    co_return http::json_response(view_of(file), 201);
}

}  // namespace countersign::api
