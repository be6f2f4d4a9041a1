#include "core/store/failure.hpp"

#include <SQLiteCpp/Exception.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

namespace countersign::store {

bool is_storage_failure(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const SQLite::Exception& failure) {
        constexpr std::array codes{SQLITE_BUSY,     SQLITE_LOCKED, SQLITE_FULL,     SQLITE_IOERR,
                                   SQLITE_CANTOPEN, SQLITE_NOMEM,  SQLITE_READONLY, SQLITE_PROTOCOL,
                                   SQLITE_CORRUPT,  SQLITE_NOTADB};
        return std::ranges::count(codes, failure.getErrorCode()) > 0;
    } catch (...) {
        return false;
    }
}

}  // namespace countersign::store
