#pragma once

#include <cstdint>

namespace countersign::store {

// Up to this size, a page's first byte tells a b-tree page from one that begins with a page number.
constexpr std::int64_t max_database_pages = (1 << 25) - 1;

// SQLite's `secure_delete` misses the copies of rows that rebalancing leaves in a page's unused middle. This
// makes every database opened afterwards zero that space as a page goes to the file.
void install_page_scrubber();

}  // namespace countersign::store
