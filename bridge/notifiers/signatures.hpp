#pragma once

#include <fmt/core.h>

#include "core/base/crypto.hpp"

namespace countersign {

inline std::string dingtalk_signature(const std::string& secret, std::int64_t milliseconds) {
    return to_base64(hmac_sha256(secret)(fmt::format("{}\n{}", milliseconds, secret)));
}

// Feishu puts everything in the key, and signs an empty message.
inline std::string feishu_signature(const std::string& secret, std::int64_t seconds) {
    return to_base64(hmac_sha256(fmt::format("{}\n{}", seconds, secret))(""));
}

inline std::string standard_webhook_signature(std::string_view secret, std::string_view id,
                                              std::int64_t seconds, std::string_view body) {
    const auto key = from_base64(secret.substr(secret.find('_') + 1)).value();
    return "v1," + to_base64(hmac_sha256(as_text(key))(fmt::format("{}.{}.{}", id, seconds, body)));
}

}  // namespace countersign
