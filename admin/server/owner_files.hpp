#pragma once

#include "admin/server/instance.hpp"
#include "core/base/result.hpp"

// The files that an admin may change through the API: knowledge, the style card and the blocklist. Paths are
// relative to the instance folder.
namespace countersign {

std::vector<std::filesystem::path> owner_files(const instance& home);

// Refuses any other path.
result<std::filesystem::path> owner_file_at(std::string_view path);

// Replaces the file at once and durably, unless it would be left out of service.
result<void> save_owner_file(const instance& home, const library& books, const std::filesystem::path& path,
                             const std::string& content);

struct new_faq {
    std::string questions;  // one to a line
    std::string answer;
    std::string valid_until;
    std::string owner;
    std::string replaces;  // the `ref` of an answer to reword, in place of a new entry
};

// The file, new or changed, that puts it in service.
result<std::pair<std::filesystem::path, std::string>> file_for_faq(const instance& home, const shop& business,
                                                                   const library& books,
                                                                   const new_faq& wanted);

}  // namespace countersign
