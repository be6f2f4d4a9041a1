#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <unordered_map>

#include "core/store/statement.hpp"

namespace countersign::store {

enum class access { read, write };

// One thread's connection. `sql` is always a literal: its address keys the prepared statement.
class connection {
public:
    // For writing, creates or migrates the schema. Throws input_error for a newer or foreign database.
    connection(const std::filesystem::path& file, access mode);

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
    // Empty if there is none.
    std::string find_damage();

    // False once SQLite has rolled back by itself, as it does on a full disk.
    bool in_transaction() const;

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
    void abandon() noexcept;

    access mode_;
    SQLite::Database database_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, ender<sqlite3_finalize>>> statements_;
};

}  // namespace countersign::store
