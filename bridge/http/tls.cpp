#include "bridge/http/tls.hpp"

#include <fmt/core.h>

#include <boost/asio/ssl/context.hpp>

#include "config/files.hpp"

namespace countersign::http {
namespace {

namespace ssl = boost::asio::ssl;

tls_context modern_tls(ssl::context::method side) {
    auto context = std::make_shared<ssl::context>(side);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    SSL_CTX_set_options(context->native_handle(), SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
    return context;
}

template <class Use>
void use_pem_file(const std::filesystem::path& path, std::string_view expected, Use use) {
    const auto file = read_file(path);
    try {
        use(boost::asio::buffer(file.content));
    } catch (const boost::system::system_error& error) {
        throw input_error(fmt::format("{}: not {} ({})", file.name, expected, error.code().message()));
    }
}

}  // namespace

tls_context server_tls(const std::filesystem::path& certificate, const std::filesystem::path& key) {
    auto context = modern_tls(ssl::context::tls_server);
    // Without this, OpenSSL would ask the terminal for an encrypted key's password.
    context->set_password_callback([](std::size_t, ssl::context::password_purpose) { return std::string(); });
    use_pem_file(certificate, "a PEM certificate chain",
                 [&](auto pem) { context->use_certificate_chain(pem); });
    use_pem_file(key, "the certificate's unencrypted PEM key",
                 [&](auto pem) { context->use_private_key(pem, ssl::context::pem); });
    if (SSL_CTX_check_private_key(context->native_handle()) != 1) {
        throw input_error(fmt::format("{}: not the key of {}", key.string(), certificate.string()));
    }
    return context;
}

tls_context client_tls(const std::filesystem::path& extra_authorities) {
    auto context = modern_tls(ssl::context::tls_client);
    context->set_verify_mode(ssl::verify_peer);
    context->set_default_verify_paths();
    if (!extra_authorities.empty()) {
        use_pem_file(extra_authorities, "PEM certificates",
                     [&](auto pem) { context->add_certificate_authority(pem); });
    }
    return context;
}

}  // namespace countersign::http
