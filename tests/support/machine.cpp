// Preloaded into the real binary by machine.py, so that a test can set its clock, break its disk and crash
// it.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <dlfcn.h>
#include <sqlite3.h>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace {

// Each is 0 for the machine's own behaviour.
struct controls {
    std::atomic<std::int64_t> unix_seconds;
    std::atomic<std::int64_t> sync_error;
    std::atomic<std::int64_t> write_error;
};

const controls* shared = nullptr;

[[gnu::constructor]] void map_controls() {
    // The variable is always set, and no thread runs yet.
    // NOLINTNEXTLINE(concurrency-mt-unsafe,clang-analyzer-core.NonNullParamChecker)
    const int file = open(std::getenv("COUNTERSIGN_TEST_MACHINE"), O_RDONLY | O_CLOEXEC);
    shared = static_cast<const controls*>(mmap(nullptr, sizeof(controls), PROT_READ, MAP_SHARED, file, 0));
    close(file);
}

template <class... Arguments>
long call_unless(std::atomic<std::int64_t> controls::* error, long number, Arguments... arguments) {
    if (const auto code = shared ? (shared->*error).load() : 0; code != 0) {
        errno = static_cast<int>(code);
        return -1;
    }
    return syscall(number, arguments...);
}

// NOLINTNEXTLINE(misc-no-recursion): that is its job
[[clang::optnone]] int overflow_stack(int depth) { return depth < 0 ? 0 : 1 + overflow_stack(depth + 1); }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" {

int clock_gettime(clockid_t clock, timespec* now) noexcept {
    if (const auto set = shared && clock == CLOCK_REALTIME ? shared->unix_seconds.load() : 0; set != 0) {
        *now = {set, 0};
        return 0;
    }
    return static_cast<int>(syscall(SYS_clock_gettime, clock, now));
}

int fsync(int file) { return static_cast<int>(call_unless(&controls::sync_error, SYS_fsync, file)); }

int fdatasync(int file) { return static_cast<int>(call_unless(&controls::sync_error, SYS_fdatasync, file)); }

int sqlite3_bind_text64(sqlite3_stmt* statement, int index, const char* text, sqlite3_uint64 size,
                        void (*release)(void*), unsigned char encoding) {
    static const auto real = reinterpret_cast<decltype(&sqlite3_bind_text64)>(dlsym(RTLD_NEXT, __func__));
    if (std::string_view(text, size) == "crash by aborting") {
        std::abort();
    }
    return std::string_view(text, size) == "crash by overflowing"
               ? overflow_stack(0)
               : real(statement, index, text, size, release, encoding);
}

ssize_t pwrite64(int file, const void* content, size_t size, off64_t offset) {
    return call_unless(&controls::write_error, SYS_pwrite64, file, content, size, offset);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
