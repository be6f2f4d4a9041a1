#include "core/store/connection.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <thread>

#include "config/files.hpp"
#include "core/base/json.hpp"
#include "core/store/migrations.hpp"

namespace countersign::store {
namespace {

// A busy server frees the write lock only for moments, which SQLite's own growing pauses would miss.
int wait_for_lock(void*, int tries) {
    constexpr int tries_in_four_seconds = 16'000;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return tries < tries_in_four_seconds ? 1 : 0;
}

int open_flags(access mode) {
    // The allocator's statistics cost a global lock on every allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    return SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | (mode == access::write ? SQLITE_OPEN_CREATE : 0);
}

}  // namespace

std::string detail::join_ids(const std::vector<row_id>& ids) {
    return fmt::format("[{}]", fmt::join(ids, ","));
}

std::vector<row_id> detail::split_ids(std::string_view list) { return json::parse(list); }

connection::connection(const std::filesystem::path& file, access mode) try
    : mode_(mode), database_(file.string(), open_flags(mode)) {
    sqlite3_busy_handler(database_.getHandle(), wait_for_lock, nullptr);
    refuse_unknown_schema(database_);
    if (mode == access::read) {
        database_.exec("PRAGMA query_only = ON");
        return;
    }
    database_.exec(R"(
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA cache_size = -48000;
        PRAGMA wal_autocheckpoint = 16000;
        PRAGMA journal_size_limit = 100000000;)");
    migrate(database_);
} catch (const SQLite::Exception& error) {
    throw input_error(fmt::format("{}: {}", file.string(), error.what()));
}

void connection::copy_to(const std::filesystem::path& file) { run("VACUUM INTO ?", file.string()); }

std::string connection::find_damage() {
    const auto verdict = one<std::string>("PRAGMA integrity_check(1)").value();
    return verdict == "ok" ? "" : verdict;
}

bool connection::in_transaction() const { return sqlite3_get_autocommit(database_.getHandle()) == 0; }

void connection::begin() { run(mode_ == access::write ? "BEGIN IMMEDIATE" : "BEGIN"); }

void connection::abandon() noexcept { database_.tryExec("ROLLBACK"); }

}  // namespace countersign::store
