#pragma once

#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Parsers for the kinds of value that settings hold. Each gives nothing for a value of the wrong form.
namespace countersign {

struct listen_address {
    std::string host;
    std::uint16_t port = 0;
};

struct opening_period {
    std::bitset<7> days;  // Monday first
    std::chrono::minutes opens{};
    std::chrono::minutes closes{};  // at or before `opens` when the period runs past midnight
};

std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<bool> parse_flag(std::string_view text);
std::optional<std::chrono::seconds> parse_duration(std::string_view text);
std::optional<std::chrono::minutes> parse_time_of_day(std::string_view text);
// Gives its name in the letter case of the time-zone database.
std::optional<std::string> parse_time_zone(std::string_view text);
std::optional<listen_address> parse_listen_address(std::string_view text);
std::optional<std::vector<opening_period>> parse_opening_hours(std::string_view text);

bool is_loopback(std::string_view host);

// https anywhere, or plain http to loopback.
bool is_safe_url(std::string_view text);

}  // namespace countersign
