#pragma once

#include <openssl/types.h>

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace countersign {

using bytes = std::vector<unsigned char>;

inline std::string_view as_text(const bytes& data) {
    return {reinterpret_cast<const char*>(data.data()), data.size()};
}

inline const unsigned char* as_bytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

bytes random_bytes(std::size_t count);

// Digests of the parts joined together.
bytes sha256(std::initializer_list<std::string_view> parts);
bytes sha1(std::initializer_list<std::string_view> parts);

// Keyed once; safe to use from several threads.
class hmac_sha256 {
public:
    explicit hmac_sha256(std::string_view key);
    bytes operator()(std::string_view message) const;

private:
    std::shared_ptr<EVP_MAC_CTX> keyed_;
};

bool equal_in_constant_time(std::string_view left, std::string_view right);

std::string to_hex(const bytes& data);
// Empty unless it is hex in lower case, so that each value has one spelling.
bytes from_hex(std::string_view text);
std::string to_base64(const bytes& data);
std::string to_base64url(const bytes& data);
std::optional<bytes> from_base64(std::string_view text);

}  // namespace countersign
