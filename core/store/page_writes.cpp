#include "core/store/page_writes.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <utility>

namespace countersign::store {
namespace {

constexpr int page_bytes = 4096;

sqlite3_vfs* system_vfs() {
    static auto* const found = sqlite3_vfs_find("unix");
    return found;
}

// The same for every database file, and so set once.
struct file_methods {
    const sqlite3_io_methods* system = nullptr;
    sqlite3_io_methods own{};
};
const file_methods& methods_of(const sqlite3_file* opened);

// The layout is that of "B-tree Pages" in SQLite's file format.
void scrub(std::array<unsigned char, page_bytes>& page) {
    const bool is_leaf = page[0] == 0x0a || page[0] == 0x0d;
    const bool is_interior = page[0] == 0x02 || page[0] == 0x05;
    const int pointers_end = (is_leaf ? 8 : 12) + 2 * boost::endian::load_big_u16(&page[3]);
    const int cells_begin = boost::endian::load_big_u16(&page[5]);
    if ((is_leaf || is_interior) && pointers_end < cells_begin && cells_begin <= page_bytes) {
        std::fill(page.begin() + pointers_end, page.begin() + cells_begin, 0);
    }
}

// Neighbouring pages reach the disk together, and so count for little.
bool is_sync_due(sqlite3_int64 offset) {
    constexpr int scattered_cost = 8;
    constexpr int cost_between_syncs = 64 * scattered_cost;
    thread_local sqlite3_int64 last_offset = 0;
    thread_local int cost = 0;
    cost += std::exchange(last_offset, offset) + page_bytes == offset ? 1 : scattered_cost;
    cost = cost < cost_between_syncs ? cost : 0;
    return cost == 0;
}

int write_page(sqlite3_file* file, const void* content, int size, sqlite3_int64 offset) {
    const auto& system = *methods_of(file).system;
    // The first page holds the schema alone.
    if (size != page_bytes || offset == 0) {
        return system.xWrite(file, content, size, offset);
    }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): filled next
    std::array<unsigned char, page_bytes> page;
    std::memcpy(page.data(), content, page.size());
    scrub(page);
    const auto code = system.xWrite(file, page.data(), size, offset);
    return code == SQLITE_OK && is_sync_due(offset) ? system.xSync(file, SQLITE_SYNC_NORMAL) : code;
}

const file_methods& methods_of(const sqlite3_file* opened) {
    static const auto methods = [&] {
        file_methods both{opened->pMethods, *opened->pMethods};
        both.own.xWrite = write_page;
        return both;
    }();
    return methods;
}

int open_file(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* granted) {
    const auto code = system_vfs()->xOpen(system_vfs(), name, file, flags, granted);
    if (code == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
        file->pMethods = &methods_of(file).own;
    }
    return code;
}

}  // namespace

void take_over_page_writes() {
    static auto own = *system_vfs();
    own.zName = "countersign";
    own.xOpen = open_file;
    sqlite3_vfs_register(&own, 1);
}

}  // namespace countersign::store
