#include "core/base/crash_record.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <fstream>
#include <iterator>
#include <set>
#include <tuple>
#include <vector>

namespace countersign {
namespace {

// A signal handler can reach nothing but globals.
thread_local std::atomic<std::int64_t> work_in_hand = 0;
std::string record_path;
std::array<struct sigaction, NSIG> earlier_handlers;

std::multiset<std::int64_t> blamed_before;

// Its last digit is the kind.
std::int64_t work_number(stored_work kind, std::int64_t id) {
    return id == 0 ? 0 : (id * 10) + static_cast<int>(kind);
}

void note_crash(int number) {
    if (const auto work = work_in_hand.load(); work != 0) {
        std::array<char, 24> line{};
        auto* end = std::to_chars(line.begin(), line.end() - 1, work).ptr;
        *end++ = '\n';
        std::ignore = write(open(record_path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                            line.data(), end - line.begin());
    }
    sigaction(number, &earlier_handlers[number], nullptr);
    std::ignore = raise(number);
}

// The handler needs one of its own when the crash is a stack overflow.
bool provide_signal_stack() {
    thread_local std::vector<char> room(64 << 10);
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0) {
        return true;  // a sanitizer's, which it will want back
    }
    stack = {.ss_sp = room.data(), .ss_size = room.size()};
    return sigaltstack(&stack, nullptr) == 0;
}

}  // namespace

void record_crashes_in(const std::filesystem::path& file) {
    std::ifstream lines(file);
    blamed_before.insert(std::istream_iterator<std::int64_t>(lines), {});
    record_path = file;
    struct sigaction handler{};
    handler.sa_handler = note_crash;
    handler.sa_flags = SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP}) {
        sigaction(number, &handler, &earlier_handlers.at(number));
    }
}

bool keeps_crashing(stored_work kind, std::int64_t id) {
    return blamed_before.count(work_number(kind, id)) >= 2;
}

crash_blame::crash_blame(stored_work kind, std::int64_t id) {
    [[maybe_unused]] thread_local const bool has_stack = provide_signal_stack();
    work_in_hand = work_number(kind, id);
}

crash_blame::~crash_blame() { work_in_hand = 0; }

}  // namespace countersign
