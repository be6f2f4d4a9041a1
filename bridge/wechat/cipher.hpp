#pragma once

#include "core/base/crypto.hpp"

namespace countersign::wechat {

// SHA-1 of the parts, sorted bytewise and joined.
std::string signature_of(std::vector<std::string_view> parts);

struct envelope {
    std::string random;  // 16 bytes
    std::string message;
    std::string app_id;
};

// WeChat's AES-256-CBC framing.
class cipher {
public:
    // `aes_key` is the 43-character EncodingAESKey.
    explicit cipher(const std::string& aes_key);

    // Nothing if the base64, block size, padding or length is wrong, as with another key.
    std::optional<envelope> decrypt(std::string_view encrypted) const;
    std::string encrypt(const envelope& content) const;

private:
    bytes apply(std::string_view input, bool encrypting) const;

    bytes key_;
};

}  // namespace countersign::wechat
