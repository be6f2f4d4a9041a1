#include "core/audit/signing_key.hpp"

#include <openssl/evp.h>
#include <openssl/pem.h>

#include <stdexcept>

namespace countersign {
namespace {

using shared_key = std::shared_ptr<EVP_PKEY>;
using owned_buffer = std::unique_ptr<BIO, decltype(&BIO_free)>;
using digest_context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

shared_key read_pem(std::string_view pem, decltype(&PEM_read_bio_PUBKEY) read) {
    const owned_buffer source(BIO_new_mem_buf(pem.begin(), static_cast<int>(pem.size())), BIO_free);
    const auto no_password = [](char*, int, int, void*) { return 0; };
    const shared_key key(read(source.get(), nullptr, no_password, nullptr), EVP_PKEY_free);
    return key && EVP_PKEY_get_id(key.get()) == EVP_PKEY_ED25519 ? key : nullptr;
}

template <class Write>
std::string write_pem(Write write) {
    const owned_buffer target(BIO_new(BIO_s_mem()), BIO_free);
    if (write(target.get()) != 1) {
        throw std::runtime_error("OpenSSL failed to write a key");
    }
    char* data = nullptr;
    const auto size = BIO_get_mem_data(target.get(), &data);
    return {data, static_cast<std::size_t>(size)};
}

std::string public_part(const shared_key& key) {
    bytes raw(32);
    auto size = raw.size();
    EVP_PKEY_get_raw_public_key(key.get(), raw.data(), &size);
    return to_hex(raw);
}

shared_key open_public_key(const std::string& public_key) {
    const auto raw = from_hex(public_key);
    return {EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, raw.data(), raw.size()), EVP_PKEY_free};
}

}  // namespace

signing_key signing_key::generate() {
    const auto seed = random_bytes(32);
    return signing_key(
        {EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), seed.size()), EVP_PKEY_free});
}

std::optional<signing_key> signing_key::from_pem(std::string_view pem) {
    auto key = read_pem(pem, PEM_read_bio_PrivateKey);
    return key ? std::optional(signing_key(std::move(key))) : std::nullopt;
}

std::string signing_key::private_pem() const {
    return write_pem([&](BIO* target) {
        return PEM_write_bio_PrivateKey(target, key_.get(), nullptr, nullptr, 0, nullptr, nullptr);
    });
}

std::string signing_key::public_key() const { return public_part(key_); }

std::string signing_key::sign(std::string_view message) const {
    const digest_context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    bytes signature(64);
    auto size = signature.size();
    if (EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) != 1 ||
        EVP_DigestSign(context.get(), signature.data(), &size, as_bytes(message), message.size()) != 1) {
        throw std::runtime_error("OpenSSL failed to sign");
    }
    return to_hex(signature);
}

std::string public_key_to_pem(const std::string& public_key) {
    return write_pem(
        [&](BIO* target) { return PEM_write_bio_PUBKEY(target, open_public_key(public_key).get()); });
}

std::optional<std::string> public_key_from_pem(std::string_view pem) {
    const auto key = read_pem(pem, PEM_read_bio_PUBKEY);
    return key ? std::optional(public_part(key)) : std::nullopt;
}

bool is_signed_by(const std::string& public_key, std::string_view message, const std::string& signature) {
    const auto key = open_public_key(public_key);
    const auto raw = from_hex(signature);
    const digest_context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
           EVP_DigestVerify(context.get(), raw.data(), raw.size(), as_bytes(message), message.size()) == 1;
}

}  // namespace countersign
