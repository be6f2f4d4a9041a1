#include "bridge/media/archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <fstream>

#include "bridge/media/files.hpp"
#include "config/files.hpp"

namespace countersign {
namespace {

zip_t* open_archive(const std::filesystem::path& path, int flags) {
    if (std::filesystem::is_directory(path)) {
        throw input_error(path.string() + ": is a folder; name a zip file");
    }
    int code = 0;
    auto* opened = zip_open(path.c_str(), flags, &code);
    if (!opened) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw input_error(fmt::format("{}: {}", path.string(), cause));
    }
    return opened;
}

}  // namespace

archive_writer::archive_writer(std::filesystem::path target)
    : target_(std::move(target)), archive_(open_archive(target_, ZIP_CREATE | ZIP_EXCL)) {}

archive_writer::~archive_writer() { zip_discard(archive_); }

void archive_writer::require(bool succeeded) const {
    if (!succeeded) {
        throw input_error(fmt::format("{}: {}", target_.string(), zip_strerror(archive_)));
    }
}

void archive_writer::add_text(const std::string& name, std::string content) {
    const auto& kept = texts_.emplace_back(std::move(content));
    require(zip_file_add(archive_, name.c_str(), zip_source_buffer(archive_, kept.data(), kept.size(), 0),
                         ZIP_FL_ENC_UTF_8) >= 0);
}

void archive_writer::add_file(const std::string& name, const std::filesystem::path& source, bool compress) {
    auto* content = zip_source_file(archive_, source.c_str(), 0, 0);
    const auto index = content ? zip_file_add(archive_, name.c_str(), content, ZIP_FL_ENC_GUESS) : -1;
    require(index >= 0 &&
            zip_set_file_compression(archive_, index, compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 1) == 0);
}

void archive_writer::finish() {
    require(zip_close(archive_) == 0);
    archive_ = nullptr;
    commit_file(target_, target_);
}

void unpack_archive(const std::filesystem::path& source, const std::filesystem::path& folder) {
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(open_archive(source, ZIP_RDONLY),
                                                                 zip_discard);
    std::vector<char> piece(1 << 20);
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
        zip_stat_t about{};
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(
            zip_fopen_index(archive.get(), index, 0), zip_fclose);
        const std::filesystem::path name =
            member && zip_stat_index(archive.get(), index, ZIP_FL_ENC_RAW, &about) == 0 ? about.name : "";
        const auto refuse = [&](std::string_view cause) {
            throw input_error(fmt::format("{}: member {} {}", source.string(), index + 1, cause));
        };
        // Other tools list folders too.
        if (name.string().ends_with('/')) {
            continue;
        }
        if (!name.has_filename() || name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
            refuse("cannot be read, or has a name that no backup holds");
        }
        if (about.size > std::filesystem::space(folder).available) {
            refuse("is larger than the disk's free space");
        }
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream target(folder / name, std::ios::binary);
        zip_int64_t size = 0;
        for (zip_uint64_t written = 0;
             written <= about.size && (size = zip_fread(member.get(), piece.data(), piece.size())) > 0;
             written += size) {
            target.write(piece.data(), size);
        }
        if (size != 0 || !target.flush()) {
            refuse(size != 0 ? "is damaged" : "cannot be written");
        }
        commit_file(folder / name, folder / name);
    }
}

}  // namespace countersign
