#include "bridge/wechat/cipher.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>

namespace countersign::wechat {
namespace {

constexpr std::size_t aes_block = 16;
constexpr std::size_t padding_block = 32;
constexpr std::size_t random_size = 16;
constexpr std::size_t header_size = random_size + 4;

}  // namespace

std::string signature_of(std::vector<std::string_view> parts) {
    std::sort(parts.begin(), parts.end());
    return to_hex(sha1({fmt::to_string(fmt::join(parts, ""))}));
}

cipher::cipher(const std::string& aes_key) : key_(from_base64(aes_key + "=").value()) {}

bytes cipher::apply(std::string_view input, bool encrypting) const {
    static const EVP_CIPHER* const algorithm = EVP_CIPHER_fetch(nullptr, "AES-256-CBC", nullptr);
    const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(EVP_CIPHER_CTX_new(),
                                                                                  EVP_CIPHER_CTX_free);
    bytes output(input.size());
    int size = 0;
    if (EVP_CipherInit_ex(context.get(), algorithm, nullptr, key_.data(), key_.data(), encrypting ? 1 : 0) !=
            1 ||
        EVP_CIPHER_CTX_set_padding(context.get(), 0) != 1 ||
        EVP_CipherUpdate(context.get(), output.data(), &size, as_bytes(input),
                         static_cast<int>(input.size())) != 1) {
        throw std::runtime_error("OpenSSL failed to apply AES");
    }
    return output;
}

std::optional<envelope> cipher::decrypt(std::string_view encrypted) const {
    const auto blocks = from_base64(encrypted);
    if (!blocks || blocks->size() < padding_block || blocks->size() % aes_block != 0) {
        return std::nullopt;
    }
    const auto plain = apply(as_text(*blocks), false);
    const std::size_t padding = plain.back();
    if (padding < 1 || padding > padding_block || plain.size() < header_size + padding ||
        !std::all_of(plain.end() - plain.back(), plain.end(),
                     [&](unsigned char byte) { return byte == padding; })) {
        return std::nullopt;
    }
    const auto rest = as_text(plain).substr(header_size, plain.size() - header_size - padding);
    const auto length = boost::endian::load_big_u32(&plain[random_size]);
    if (length > rest.size()) {
        return std::nullopt;
    }
    return envelope{std::string(as_text(plain).substr(0, random_size)), std::string(rest.substr(0, length)),
                    std::string(rest.substr(length))};
}

std::string cipher::encrypt(const envelope& content) const {
    bytes length(4);
    boost::endian::store_big_u32(length.data(), static_cast<std::uint32_t>(content.message.size()));
    auto plain = content.random + std::string(as_text(length)) + content.message + content.app_id;
    const auto padding = padding_block - plain.size() % padding_block;
    plain.append(padding, static_cast<char>(padding));
    return to_base64(apply(plain, true));
}

}  // namespace countersign::wechat
