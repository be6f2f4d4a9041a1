#include "config/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace countersign {

input_error::input_error(std::string_view file, std::size_t line, std::string_view cause)
    : std::runtime_error(fmt::format("{}:{}: {}", file, line, cause)) {}

text_file read_file(const std::filesystem::path& path) {
    constexpr std::size_t max_file_megabytes = 64;
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) {
        throw input_error(fmt::format("{}: {}", path.string(), error.message()));
    }
    if (size > max_file_megabytes << 20U) {
        throw input_error(
            fmt::format("{}: larger than the limit of {} MB", path.string(), max_file_megabytes));
    }
    text_file file{path.string(), std::string(size, '\0')};
    if (!std::ifstream(path, std::ios::binary).read(file.content.data(), std::ssize(file.content))) {
        throw input_error(fmt::format("{}: cannot be read; check its owner and permissions", path.string()));
    }
    return file;
}

text_file read_file_if_present(const std::filesystem::path& path) {
    return std::filesystem::exists(path) ? read_file(path) : text_file{path.string()};
}

void write_file(const std::filesystem::path& path, std::string_view content) {
    std::filesystem::create_directories(path.parent_path());
    if (!std::ofstream(path, std::ios::binary).write(content.begin(), std::ssize(content)).flush()) {
        throw input_error(fmt::format("{}: cannot be written", path.string()));
    }
}

std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    if (!std::filesystem::exists(folder)) {
        return paths;
    }
    using walker = std::filesystem::recursive_directory_iterator;
    // A link may lead to what is walked anyway, or back to itself.
    std::vector<std::string> roots{std::filesystem::canonical(folder) / ""};
    const auto is_new_root = [&](const std::string& target) {
        const bool is_new = std::ranges::none_of(roots, [&](const std::string& root) {
            return root.starts_with(target) || target.starts_with(root);
        });
        if (is_new) {
            roots.push_back(target);
        }
        return is_new;
    };
    for (walker entry(folder, std::filesystem::directory_options::follow_directory_symlink);
         entry != walker(); ++entry) {
        const auto name = entry->path().filename().string();
        if (name.starts_with('.') || name.starts_with('~') || name.ends_with('~') ||
            (entry->is_symlink() && entry->is_directory() &&
             !is_new_root(std::filesystem::canonical(*entry) / ""))) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            paths.push_back(entry->path());
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace countersign
