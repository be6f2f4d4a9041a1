#include "admin/server/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/crypto.hpp"

namespace countersign {
namespace {

const std::string scratch_prefix = ".countersign-";

int open_folder(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

folder_lock::folder_lock(const std::filesystem::path& folder, patience if_taken)
    : file_(open_folder(folder)),
      held_(flock(file_, LOCK_EX | (if_taken == patience::wait ? 0 : LOCK_NB)) == 0) {}

folder_lock::~folder_lock() { close(file_); }

scratch_folder::scratch_folder(const std::filesystem::path& parent)
    : path_(parent / (scratch_prefix + to_hex(random_bytes(8)))),
      in_use_(path_, folder_lock::patience::wait) {}

scratch_folder::~scratch_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void scratch_folder::sweep(const std::filesystem::path& parent) {
    for (const auto& entry : std::filesystem::directory_iterator(parent)) {
        if (entry.path().filename().string().starts_with(scratch_prefix) &&
            folder_lock(entry, folder_lock::patience::give_up).is_held()) {
            std::filesystem::remove_all(entry);
        }
    }
}

}  // namespace countersign
