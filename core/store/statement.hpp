#pragma once

#include <sqlite3.h>

#include <boost/pfr/core.hpp>

#include "core/accounts/records.hpp"
#include "core/base/crypto.hpp"

// Values to and from a prepared statement. A struct binds as its members in order, and is read back the
// same way. This uses SQLite's own calls: SQLiteCpp's column objects cost more than the scan that feeds them.
namespace countersign::store::detail {

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

std::string join_ids(const std::vector<row_id>& ids);
std::vector<row_id> split_ids(std::string_view list);

// Throws SQLite::Exception unless `code` is SQLITE_OK.
void require_ok(sqlite3_stmt* statement, int code);
// False once there are no more rows.
bool step(sqlite3_stmt* statement);

inline int bind_text(sqlite3_stmt* statement, int index, std::string_view text,
                     sqlite3_destructor_type lifetime) {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.begin(), text.size(), lifetime,
                               SQLITE_UTF8);
}

template <class T>
void bind(sqlite3_stmt* statement, int& index, const T& value) {
    if constexpr (is_optional<T>) {
        value ? bind(statement, index, *value) : require_ok(statement, sqlite3_bind_null(statement, ++index));
    } else if constexpr (std::is_enum_v<T>) {
        require_ok(statement, bind_text(statement, ++index, name_of(value), SQLITE_STATIC));
    } else if constexpr (std::is_integral_v<T>) {
        require_ok(statement, sqlite3_bind_int64(statement, ++index, static_cast<std::int64_t>(value)));
    } else if constexpr (std::is_same_v<T, instant>) {
        bind(statement, index, value.time_since_epoch().count());
    } else if constexpr (std::is_same_v<T, bytes>) {
        require_ok(statement,
                   sqlite3_bind_blob64(statement, ++index, value.empty() ? as_bytes("") : value.data(),
                                       value.size(), SQLITE_STATIC));
    } else if constexpr (std::is_same_v<T, std::vector<row_id>>) {
        require_ok(statement,
                   bind_text(statement, ++index, join_ids(value),
                             SQLITE_TRANSIENT));  // NOLINT(performance-no-int-to-ptr): SQLite's constant
    } else if constexpr (std::is_same_v<T, std::string>) {
        require_ok(statement, bind_text(statement, ++index, value, SQLITE_STATIC));
    } else {
        boost::pfr::for_each_field(value, [&](const auto& field) { bind(statement, index, field); });
    }
}

// A connection has no mutex, so its values can be read directly, which spares each call a round of checks.
inline std::string_view column_bytes(sqlite3_stmt* statement, int index) {
    auto* value = sqlite3_column_value(statement, index);
    const auto* data = static_cast<const char*>(sqlite3_value_blob(value));
    return {data ? data : "", static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

template <class T>
void read(sqlite3_stmt* statement, int& index, T& value) {
    if constexpr (is_optional<T>) {
        if (sqlite3_column_type(statement, index) == SQLITE_NULL) {
            ++index;
        } else {
            read(statement, index, value.emplace());
        }
    } else if constexpr (std::is_enum_v<T>) {
        value = from_name<T>(column_bytes(statement, index++)).value();
    } else if constexpr (std::is_integral_v<T>) {
        value = static_cast<T>(sqlite3_column_int64(statement, index++));
    } else if constexpr (std::is_same_v<T, instant>) {
        value = instant(std::chrono::milliseconds(sqlite3_column_int64(statement, index++)));
    } else if constexpr (std::is_same_v<T, std::vector<row_id>>) {
        value = split_ids(column_bytes(statement, index++));
    } else if constexpr (std::is_same_v<T, bytes> || std::is_same_v<T, std::string>) {
        const auto raw = column_bytes(statement, index++);
        value.assign(raw.begin(), raw.end());
    } else {
        boost::pfr::for_each_field(value, [&](auto& field) { read(statement, index, field); });
    }
}

}  // namespace countersign::store::detail
