#pragma once

#include <filesystem>

namespace countersign {

// Excludes other holders, in any process. The kernel drops it when the process ends, however it ends.
class folder_lock {
public:
    enum class patience { wait, give_up };

    folder_lock(const std::filesystem::path& folder, patience if_taken);
    folder_lock(const folder_lock&) = delete;
    ~folder_lock();

    bool is_held() const { return held_; }

private:
    int file_;
    bool held_;
};

// A new hidden folder inside `parent`, removed with this.
class scratch_folder {
public:
    explicit scratch_folder(const std::filesystem::path& parent);
    ~scratch_folder();

    // Removes those that a crash has left, since they can hold customers' data.
    static void sweep(const std::filesystem::path& parent);

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    folder_lock in_use_;
};

}  // namespace countersign
