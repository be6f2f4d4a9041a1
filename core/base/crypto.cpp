#include "core/base/crypto.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <sodium.h>

#include <array>
#include <boost/algorithm/hex.hpp>
#include <stdexcept>

namespace countersign {
namespace {

void require_openssl(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error("OpenSSL failed to compute a digest or random bytes");
    }
}

bytes digest_of(const EVP_MD* algorithm, std::initializer_list<std::string_view> parts) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    require_openssl(EVP_DigestInit_ex(context.get(), algorithm, nullptr) == 1);
    for (const auto part : parts) {
        require_openssl(EVP_DigestUpdate(context.get(), part.data(), part.size()) == 1);
    }
    bytes digest(EVP_MD_get_size(algorithm));
    require_openssl(EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) == 1);
    return digest;
}

}  // namespace

bytes random_bytes(std::size_t count) {
    bytes data(count);
    require_openssl(RAND_bytes(data.data(), static_cast<int>(count)) == 1);
    return data;
}

// Fetching an algorithm costs more than hashing a message, so each is fetched once.
bytes sha256(std::initializer_list<std::string_view> parts) {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    return digest_of(algorithm, parts);
}

bytes sha1(std::initializer_list<std::string_view> parts) {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA1", nullptr);
    return digest_of(algorithm, parts);
}

hmac_sha256::hmac_sha256(std::string_view key) {
    static EVP_MAC* const algorithm = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
    keyed_.reset(EVP_MAC_CTX_new(algorithm), EVP_MAC_CTX_free);
    std::string digest = "SHA256";
    const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                                OSSL_PARAM_construct_end()};
    require_openssl(EVP_MAC_init(keyed_.get(), as_bytes(key), key.size(), parameters.data()) == 1);
}

bytes hmac_sha256::operator()(std::string_view message) const {
    const std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> context(EVP_MAC_CTX_dup(keyed_.get()),
                                                                            EVP_MAC_CTX_free);
    bytes mac(32);
    std::size_t size = 0;
    require_openssl(context && EVP_MAC_update(context.get(), as_bytes(message), message.size()) == 1 &&
                    EVP_MAC_final(context.get(), mac.data(), &size, mac.size()) == 1);
    return mac;
}

bool equal_in_constant_time(std::string_view left, std::string_view right) {
    return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

std::string to_hex(const bytes& data) {
    std::string text(data.size() * 2, '\0');
    boost::algorithm::hex_lower(data, text.begin());
    return text;
}

bytes from_hex(std::string_view text) {
    bytes data(text.size() / 2);
    const bool parsed = !data.empty() && sodium_hex2bin(data.data(), data.size(), text.data(), text.size(),
                                                        nullptr, nullptr, nullptr) == 0;
    return parsed && to_hex(data) == text ? data : bytes();
}

std::string to_base64(const bytes& data) {
    std::string text((data.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), data.data(),
                    static_cast<int>(data.size()));
    return text;
}

std::string to_base64url(const bytes& data) {
    std::vector<char> text(sodium_base64_encoded_len(data.size(), sodium_base64_VARIANT_URLSAFE_NO_PADDING));
    return sodium_bin2base64(text.data(), text.size(), data.data(), data.size(),
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

// OpenSSL's decoder ignores the spare bits of the last character, which real WeChat keys leave set.
std::optional<bytes> from_base64(std::string_view text) {
    const std::unique_ptr<EVP_ENCODE_CTX, decltype(&EVP_ENCODE_CTX_free)> context(EVP_ENCODE_CTX_new(),
                                                                                  EVP_ENCODE_CTX_free);
    bytes data(text.size() + 3);
    int size = 0;
    int tail = 0;
    EVP_DecodeInit(context.get());
    if (EVP_DecodeUpdate(context.get(), data.data(), &size, as_bytes(text), static_cast<int>(text.size())) <
            0 ||
        EVP_DecodeFinal(context.get(), data.data() + size, &tail) < 0) {
        return std::nullopt;
    }
    data.resize(size + tail);
    return data;
}

}  // namespace countersign
