#include "core/store/page_scrubber.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <cstring>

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
    sqlite3_io_methods scrubbing{};
};
const file_methods& methods_of(const sqlite3_file* opened);

// The layout is that of "B-tree Pages" in SQLite's file format. The first page holds the schema alone.
int write_scrubbed(sqlite3_file* file, const void* content, int size, sqlite3_int64 offset) {
    const auto write = methods_of(file).system->xWrite;
    if (size != page_bytes || offset == 0) {
        return write(file, content, size, offset);
    }
    std::array<unsigned char, page_bytes>
        page;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled next
    std::memcpy(page.data(), content, page.size());
    const bool is_leaf = page[0] == 0x0a || page[0] == 0x0d;
    const bool is_interior = page[0] == 0x02 || page[0] == 0x05;
    const int pointers_end = (is_leaf ? 8 : 12) + 2 * boost::endian::load_big_u16(&page[3]);
    const int cells_begin = boost::endian::load_big_u16(&page[5]);
    if ((is_leaf || is_interior) && pointers_end < cells_begin && cells_begin <= page_bytes) {
        std::fill(page.begin() + pointers_end, page.begin() + cells_begin, 0);
    }
    return write(file, page.data(), size, offset);
}

const file_methods& methods_of(const sqlite3_file* opened) {
    static const auto methods = [&] {
        file_methods both{opened->pMethods, *opened->pMethods};
        both.scrubbing.xWrite = write_scrubbed;
        return both;
    }();
    return methods;
}

int open_scrubbed(sqlite3_vfs*, const char* name, sqlite3_file* file, int flags, int* granted) {
    const auto code = system_vfs()->xOpen(system_vfs(), name, file, flags, granted);
    if (code == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
        file->pMethods = &methods_of(file).scrubbing;
    }
    return code;
}

}  // namespace

void install_page_scrubber() {
    static auto scrubbing = *system_vfs();
    scrubbing.zName = "countersign";
    scrubbing.xOpen = open_scrubbed;
    sqlite3_vfs_register(&scrubbing, 1);
}

}  // namespace countersign::store
