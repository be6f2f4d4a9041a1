#pragma once

#include <cstdint>

namespace countersign::store {

// Up to this size, a page's first byte tells a b-tree page from one that begins with a page number.
constexpr std::int64_t max_database_pages = (1 << 25) - 1;

// Changes how pages go to every database file that is opened afterwards:
// - A page's unused middle is zeroed. SQLite's `secure_delete` misses the copies of rows that rebalancing
//   leaves there.
// - They are synced a few at a time. A commit's fsync would otherwise wait behind a whole checkpoint's.
void take_over_page_writes();

}  // namespace countersign::store
