#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <boost/pfr/core.hpp>
#include <filesystem>
#include <unordered_map>

#include "core/accounts/records.hpp"
#include "core/base/crypto.hpp"
#include "core/base/time.hpp"

namespace countersign::store {

enum class access { read, write };

namespace detail {

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

std::string join_ids(const std::vector<row_id>& ids);
std::vector<row_id> split_ids(std::string_view list);

// A struct binds as its members in order, and is read back the same way.
template <class T>
void bind(SQLite::Statement& statement, int& index, const T& value) {
    if constexpr (is_optional<T>) {
        value ? bind(statement, index, *value) : statement.bind(++index);
    } else if constexpr (std::is_enum_v<T>) {
        statement.bind(++index, std::string(name_of(value)));
    } else if constexpr (std::is_integral_v<T>) {
        statement.bind(++index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, instant>) {
        statement.bind(++index, static_cast<std::int64_t>(value.time_since_epoch().count()));
    } else if constexpr (std::is_same_v<T, bytes>) {
        statement.bindNoCopy(++index, value.empty() ? as_bytes("") : value.data(),
                             static_cast<int>(value.size()));
    } else if constexpr (std::is_same_v<T, std::vector<row_id>>) {
        statement.bind(++index, join_ids(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        statement.bindNoCopy(++index, value);
    } else {
        boost::pfr::for_each_field(value, [&](const auto& field) { bind(statement, index, field); });
    }
}

template <class T>
void read(const SQLite::Statement& statement, int& index, T& value) {
    if constexpr (is_optional<T>) {
        if (statement.isColumnNull(index)) {
            ++index;
        } else {
            read(statement, index, value.emplace());
        }
    } else if constexpr (std::is_enum_v<T>) {
        value = from_name<T>(statement.getColumn(index++).getText()).value();
    } else if constexpr (std::is_integral_v<T>) {
        value = static_cast<T>(statement.getColumn(index++).getInt64());
    } else if constexpr (std::is_same_v<T, instant>) {
        value = instant(std::chrono::milliseconds(statement.getColumn(index++).getInt64()));
    } else if constexpr (std::is_same_v<T, bytes>) {
        const auto raw = statement.getColumn(index++).getString();
        value.assign(raw.begin(), raw.end());
    } else if constexpr (std::is_same_v<T, std::vector<row_id>>) {
        value = split_ids(statement.getColumn(index++).getText());
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = statement.getColumn(index++).getString();
    } else {
        boost::pfr::for_each_field(value, [&](auto& field) { read(statement, index, field); });
    }
}

}  // namespace detail

// One thread's connection. `sql` is always a literal: its address keys the prepared statement.
class connection {
public:
    // For writing, creates or migrates the schema. Throws input_error for a newer or foreign database.
    connection(const std::filesystem::path& file, access mode);

    // Calls `visit` with each row until it returns false.
    template <class Row, class Visit, class... Values>
    void each(const Visit& visit, const char* sql, const Values&... values) {
        const auto statement = prepare(sql, values...);
        while (statement->executeStep()) {
            Row row{};
            int index = 0;
            detail::read(*statement, index, row);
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
        return prepare(sql, values...)->exec();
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
    struct resetter {
        void operator()(SQLite::Statement* statement) const { statement->tryReset(); }
    };

    template <class... Values>
    std::unique_ptr<SQLite::Statement, resetter> prepare(const char* sql, const Values&... values) {
        std::unique_ptr<SQLite::Statement, resetter> statement(
            &statements_.try_emplace(sql, database_, sql).first->second);
        [[maybe_unused]] int index = 0;
        (detail::bind(*statement, index, values), ...);
        return statement;
    }

    void begin();
    void abandon() noexcept;

    access mode_;
    SQLite::Database database_;
    std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace countersign::store
