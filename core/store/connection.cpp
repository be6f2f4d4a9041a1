#include "core/store/connection.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <mutex>
#include <thread>

#include "config/files.hpp"
#include "core/base/json.hpp"
#include "core/store/migrations.hpp"
#include "core/store/page_scrubber.hpp"

namespace countersign::store {
namespace {

// A busy server frees the write lock only for moments, which SQLite's own growing pauses would miss.
int wait_for_lock(void*, int tries) {
    constexpr int tries_in_four_seconds = 16'000;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return tries < tries_in_four_seconds ? 1 : 0;
}

int open_flags(access mode) {
    static std::once_flag configured;
    std::call_once(configured, [] {
        // The allocator's statistics cost a global lock on every allocation.
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        install_page_scrubber();
    });
    return SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | (mode == access::write ? SQLITE_OPEN_CREATE : 0);
}

}  // namespace

std::string detail::join_ids(const std::vector<row_id>& ids) {
    return fmt::format("[{}]", fmt::join(ids, ","));
}

std::vector<row_id> detail::split_ids(std::string_view list) {
    const auto inner = list.substr(1, list.size() - 2);
    const auto only = parse_integer(inner);
    return only || inner.empty() ? std::vector<row_id>(only ? 1 : 0, only.value_or(0))
                                 : json::parse(list).get<std::vector<row_id>>();
}

void detail::require_ok(sqlite3_stmt* statement, int code) {
    if (code != SQLITE_OK) {
        throw SQLite::Exception(sqlite3_db_handle(statement), code);
    }
}

bool detail::step(sqlite3_stmt* statement) {
    const auto code = sqlite3_step(statement);
    require_ok(statement, code == SQLITE_ROW || code == SQLITE_DONE ? SQLITE_OK : code);
    return code == SQLITE_ROW;
}

sqlite3_stmt* connection::compiled(const char* sql) {
    auto& kept = statements_[sql];
    if (!kept) {
        sqlite3_stmt* statement = nullptr;
        database_.check(sqlite3_prepare_v3(database_.getHandle(), sql, -1, SQLITE_PREPARE_PERSISTENT,
                                           &statement, nullptr));
        kept.reset(statement);
    }
    return kept.get();
}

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
    database_.exec(fmt::format("PRAGMA max_page_count = {}", max_database_pages));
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
