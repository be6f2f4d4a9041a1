#include "core/store/connection.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sqlite3.h>
#include <fstream>
#include <mutex>
#include <thread>

#include "config/files.hpp"
#include "core/base/json.hpp"
#include "core/store/migrations.hpp"
#include "core/store/page_writes.hpp"

namespace countersign::store {
namespace {

// A busy server frees the write lock only for moments, which SQLite's own growing pauses would miss.
int wait_for_lock(void*, int tries) {
    constexpr int tries_in_four_seconds = 16'000;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return tries < tries_in_four_seconds ? 1 : 0;
}

std::filesystem::path damage_mark(std::filesystem::path database) { return database += "-damaged"; }

// This can end a constructor, and then no destructor sets the flag.
SQLite::Exception refusal_of_damaged(sqlite3* database) {
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    return {fmt::format("the database is damaged, so nothing more is written to it. Restore a backup. If you "
                        "have mended it, remove {}",
                        damage_mark(sqlite3_db_filename(database, "main")).string()),
            SQLITE_CORRUPT};
}

SQLite::Exception mark_damaged(sqlite3* database, std::string_view cause) {
    std::ofstream(damage_mark(sqlite3_db_filename(database, "main"))) << cause << '\n';
    return refusal_of_damaged(database);
}

int open_flags(access mode) {
    static std::once_flag configured;
    std::call_once(configured, [] {
        // The allocator's statistics cost a global lock on every allocation.
        sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        take_over_page_writes();
    });
    return SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | (mode == access::write ? SQLITE_OPEN_CREATE : 0);
}

}  // namespace

bool is_damaged(const std::filesystem::path& database) {
    return std::filesystem::exists(damage_mark(database));
}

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
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        throw mark_damaged(sqlite3_db_handle(statement), sqlite3_errmsg(sqlite3_db_handle(statement)));
    }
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
    refuse_if_damaged();
    database_.exec(R"(
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        PRAGMA cell_size_check = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA cache_size = -48000;
        PRAGMA wal_autocheckpoint = 16000;
        PRAGMA journal_size_limit = 100000000;)");
    database_.exec(fmt::format("PRAGMA max_page_count = {}", max_database_pages));
    migrate(database_);
} catch (const SQLite::Exception& error) {
    throw input_error(fmt::format("{}: {}", file.string(), error.what()));
}

// The last to close would copy the log into a damaged file.
connection::~connection() {
    if (std::error_code ignored;
        database_.getHandle() && std::filesystem::exists(damage_mark(database_.getFilename()), ignored)) {
        sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    }
}

void connection::copy_to(const std::filesystem::path& file) { run("VACUUM INTO ?", file.string()); }

void connection::require_sound() try {
    if (const auto verdict = one<std::string>("PRAGMA integrity_check(1)").value(); verdict != "ok") {
        throw mark_damaged(database_.getHandle(), verdict);
    }
} catch (const SQLite::Exception& error) {
    throw input_error(fmt::format("{}: {}", database_.getFilename(), error.what()));
}

void connection::refuse_if_damaged() {
    if (is_damaged(database_.getFilename())) {
        throw refusal_of_damaged(database_.getHandle());
    }
}

void connection::watch_log() {
    sqlite3_wal_hook(
        database_.getHandle(),
        [](void* pages, sqlite3*, const char*, int now) {
            *static_cast<int*>(pages) = now;
            return SQLITE_OK;
        },
        &log_pages_);
}

int connection::checkpoint() {
    int copied = 0;
    if (is_damaged(database_.getFilename())) {
        return copied;
    }
    if (const auto code = sqlite3_wal_checkpoint_v2(database_.getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE,
                                                    nullptr, &copied);
        code != SQLITE_OK && code != SQLITE_BUSY) {
        spdlog::error("The write-ahead log could not be copied into the database, and grows until it can: {}",
                      sqlite3_errstr(code));
    }
    return copied;
}

// An attempt holds the write lock while it waits for readers, so each is brief.
bool connection::truncate_log() {
    constexpr int attempts = 40;
    sqlite3_busy_timeout(database_.getHandle(), 10);
    bool emptied = false;
    for (int attempt = 0; !emptied && attempt < attempts; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(attempt == 0 ? 0 : 50));
        checkpoint();
        emptied = one<std::int64_t>("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
    }
    sqlite3_busy_handler(database_.getHandle(), wait_for_lock, nullptr);
    return emptied;
}

void connection::start_over() {
    run("ROLLBACK");
    begin();
}

bool connection::in_transaction() const { return sqlite3_get_autocommit(database_.getHandle()) == 0; }

void connection::begin() {
    if (mode_ == access::write) {
        refuse_if_damaged();
    }
    run(mode_ == access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

void connection::abandon() noexcept { database_.tryExec("ROLLBACK"); }

}  // namespace countersign::store
