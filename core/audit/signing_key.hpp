#pragma once

#include "core/base/crypto.hpp"

// Ed25519. Public keys and signatures are in hex, as the log has them.
namespace countersign {

class signing_key {
public:
    static signing_key generate();
    static std::optional<signing_key> from_pem(std::string_view pem);

    std::string private_pem() const;
    std::string public_key() const;
    std::string sign(std::string_view message) const;

private:
    explicit signing_key(std::shared_ptr<EVP_PKEY> key) : key_(std::move(key)) {}

    std::shared_ptr<EVP_PKEY> key_;
};

std::string public_key_to_pem(const std::string& public_key);
std::optional<std::string> public_key_from_pem(std::string_view pem);

bool is_signed_by(const std::string& public_key, std::string_view message, const std::string& signature);

}  // namespace countersign
