#include "admin/server/owner_files.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "bridge/media/files.hpp"
#include "kb/load/folder.hpp"

namespace countersign {
namespace {

void check_owner_file(const instance& home, const library& books, const std::filesystem::path& path,
                      const std::string& content) {
    const text_file file{path.string(), content};
    if (path == style_card_path) {
        read_style_card(file, load_language_packs(home.folder()));
        return;
    }
    if (path == blocklist_path) {
        read_blocklist(file);
        return;
    }
    std::map<std::string, std::string> file_of_id;
    for (const auto& other : books.entries()) {
        if (auto place = home.relative(other.file); place != path) {
            file_of_id.emplace(other.id, std::move(place));
        }
    }
    claim_ids(file_of_id, read_kb_file(path.lexically_relative("kb"), file));
}

}  // namespace

std::vector<std::filesystem::path> owner_files(const instance& home) {
    std::vector<std::filesystem::path> paths{style_card_path, blocklist_path};
    for (const auto& found : files_below(home.folder() / "kb")) {
        if (auto path = owner_file_at(home.relative(found))) {
            paths.push_back(std::move(*path));
        }
    }
    return paths;
}

result<std::filesystem::path> owner_file_at(std::string_view path) {
    static const RE2 knowledge(R"(kb/(?:faq|facts|rules|cases)(?:/[^./~\\\p{Cc}][^/\\\p{Cc}]*){1,4}\.\w+)");
    constexpr std::size_t max_bytes = 240;
    if (path == style_card_path || path == blocklist_path ||
        (path.size() <= max_bytes && RE2::FullMatch(path, knowledge))) {
        return std::filesystem::path(path);
    }
    return problem{refusal::bad_request,
                   fmt::format("`path` must be {}, {}, or a file such as kb/facts/care.md below kb/faq, "
                               "kb/facts, kb/rules or kb/cases.",
                               style_card_path, blocklist_path)};
}

result<void> save_owner_file(const instance& home, const library& books, const std::filesystem::path& path,
                             const std::string& content) {
    try {
        check_owner_file(home, books, path, content);
    } catch (const input_error& fault) {
        return problem{refusal::unacceptable, fault.what()};
    }
    replace_file(home.folder() / path, content);
    return {};
}

}  // namespace countersign
