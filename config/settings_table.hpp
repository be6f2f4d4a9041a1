#pragma once

#include <span>
#include <string_view>

namespace countersign {

struct value_form {
    std::string_view expected;  // completes "must be ..."
    bool (*accepts)(std::string_view);
};

namespace forms {
extern const value_form text, file, token, digits, flag, seconds, count, duration, address, url, link, proxy,
    time_zone, time_of_day, hours, json_object;
}

enum class presence { optional, required };
enum class secrecy { plain, secret };

struct setting {
    std::string_view key;
    const value_form* form;
    std::string_view fallback;
    presence need = presence::optional;
    secrecy visibility = secrecy::plain;
};

// The rows that an entry of `channels` or `notifiers` takes when it has this `type`.
struct typed_settings {
    std::string_view group;
    std::string_view type;
    std::span<const setting> rows;
};

std::span<const setting> general_settings();

}  // namespace countersign
