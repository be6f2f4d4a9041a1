#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <unordered_map>

#include "core/store/statement.hpp"

namespace countersign::store {

enum class access { read, write };

// Whether any process has found the database damaged.
bool is_damaged(const std::filesystem::path& database);

// One thread's connection. `sql` is always a literal: its address keys the prepared statement.
class connection {
public:
    // For writing, creates or migrates the schema. Throws input_error for a newer or foreign database.
    connection(const std::filesystem::path& file, access mode);
    connection(connection&&) = default;
    ~connection();

    // Calls `visit` with each row until it returns false.
    template <class Row, class Visit, class... Values>
    void each(const Visit& visit, const char* sql, const Values&... values) {
        const auto statement = prepare(sql, values...);
        while (detail::step(statement.get())) {
            Row row{};
            int index = 0;
            detail::read(statement.get(), index, row);
            if (!visit(std::move(row))) {
                break;
            }
        }
    }

    template <class Row, class... Values>
    std::optional<Row> one(const char* sql, const Values&... values) {
        std::optional<Row> found;
        each<Row>([&](Row row) { return !(found = std::move(row)).has_value(); }, sql, values...);
        return found;
    }

    template <class Row, class... Values>
    std::vector<Row> all(const char* sql, const Values&... values) {
        std::vector<Row> rows;
        each<Row>(
            [&](Row row) {
                rows.push_back(std::move(row));
                return true;
            },
            sql, values...);
        return rows;
    }

    // Gives the number of rows changed.
    template <class... Values>
    int run(const char* sql, const Values&... values) {
        const auto statement = prepare(sql, values...);
        while (detail::step(statement.get())) {
        }
        return sqlite3_changes(database_.getHandle());
    }

    // Gives the new row's id.
    template <class... Values>
    row_id insert(const char* sql, const Values&... values) {
        run(sql, values...);
        return database_.getLastInsertRowid();
    }

    // Runs `work` on one snapshot. For writing it holds the write lock throughout, and ends with an fsync.
    template <class Work>
    auto transact(Work work) {
        begin();
        try {
            auto outcome = work(*this);
            run("COMMIT");
            return outcome;
        } catch (...) {
            abandon();
            throw;
        }
    }

    // One consistent snapshot, without free pages, while others write.
    void copy_to(const std::filesystem::path& file);
    // Reads all of it. Throws input_error if it is damaged, after which no connection will write to it.
    void require_sound();

    // False once SQLite has rolled back by itself, as it does on a full disk.
    bool in_transaction() const;
    // Undoes the open transaction, and begins another.
    void start_over();

    // From now on the caller sees to checkpoints.
    void watch_log();
    int log_pages() const { return log_pages_; }
    // Copies what it can of the write-ahead log without waiting for anyone, and gives how far it has got.
    int checkpoint();
    // Empties it, since it still holds erased pages. False if a long read is in the way.
    bool truncate_log();

private:
    template <int (*End)(sqlite3_stmt*)>
    struct ender {
        void operator()(sqlite3_stmt* statement) const { End(statement); }
    };

    template <class... Values>
    std::unique_ptr<sqlite3_stmt, ender<sqlite3_reset>> prepare(const char* sql, const Values&... values) {
        std::unique_ptr<sqlite3_stmt, ender<sqlite3_reset>> statement(compiled(sql));
        [[maybe_unused]] int index = 0;
        (detail::bind(statement.get(), index, values), ...);
        return statement;
    }

    sqlite3_stmt* compiled(const char* sql);
    void begin();
    void refuse_if_damaged();
    void abandon() noexcept;

    access mode_;
    int log_pages_ = 0;
    SQLite::Database database_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, ender<sqlite3_finalize>>> statements_;
};

}  // namespace countersign::store
