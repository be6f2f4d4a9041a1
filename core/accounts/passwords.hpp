#pragma once

#include <optional>

#include "core/base/result.hpp"

// Argon2id. Both take tens of milliseconds and 64 MB, so keep them off the event loop and the writer.
namespace countersign {

result<std::string> hash_password(const std::string& password);
// Takes as long without a hash, so that timing does not tell which names exist.
bool password_matches(const std::optional<std::string>& hash, const std::string& password);

}  // namespace countersign
