#pragma once

#include <filesystem>
#include <future>

namespace countersign::store {

class connection;

// Copies the write-ahead log into the database beside the writer, which then has only the last few pages to
// copy before the log can start again. For the writer's thread.
class checkpointer {
public:
    explicit checkpointer(std::filesystem::path file) : file_(std::move(file)) {}

    void after_commit(connection& writer);

private:
    std::filesystem::path file_;
    int pages_when_last_copied_ = 0;
    std::future<void> copying_;
};

}  // namespace countersign::store
