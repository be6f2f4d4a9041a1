#pragma once

#include <filesystem>
#include <list>
#include <string>

struct zip;

// Zip files. All of these block, and throw on failure.
namespace countersign {

// Files are read, and the target appears, only at `finish`.
class archive_writer {
public:
    explicit archive_writer(std::filesystem::path target);
    archive_writer(const archive_writer&) = delete;
    ~archive_writer();

    void add_text(const std::string& name, std::string content);
    void add_file(const std::string& name, const std::filesystem::path& source, bool compress);
    void finish();

private:
    void require(bool succeeded) const;

    std::filesystem::path target_;
    zip* archive_;
    std::list<std::string> texts_;
};

// Refuses a name that would leave the folder, and more than the disk has room for.
void unpack_archive(const std::filesystem::path& source, const std::filesystem::path& folder);

}  // namespace countersign
