#include "admin/server/listeners.hpp"

#include "admin/api/router.hpp"
#include "bridge/webhooks.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_admin_body_bytes = 1 << 20;
constexpr std::size_t max_upload_bytes = 16 << 20;

http::server_options listener_options(const section& general, const std::string& side,
                                      std::size_t max_body_bytes) {
    return {parse_listen_address(general.text(side + ".listen")).value(), load_certificate(general, side),
            max_body_bytes, static_cast<std::size_t>(general.number(side + ".max_connections")),
            general.duration(side + ".read_timeout")};
}

}  // namespace

http::tls_context load_certificate(const section& general, const std::string& side) {
    const auto certificate = general.path(side + ".certificate");
    const auto key = general.path(side + ".key");
    if (certificate.empty() != key.empty()) {
        general.refuse(side + (key.empty() ? ".key" : ".certificate"),
                       "is missing: TLS needs both a certificate and its key");
    }
    if (key.empty()) {
        return nullptr;
    }
    auto context = http::server_tls(certificate, key);
    restrict_to_owner(key);
    return context;
}

http::server_options webhook_options(const section& general) {
    auto options = listener_options(general, "webhooks", max_webhook_bytes);
    options.takes_systemds_socket = true;
    return options;
}

http::server_options admin_options(const section& general) {
    auto options = listener_options(general, "admin", max_admin_body_bytes);
    options.max_upload_bytes = max_upload_bytes;
    options.is_upload = api::is_upload;
    if (!is_loopback(options.address.host) && !options.tls && !general.flag("admin.behind_tls_proxy")) {
        general.refuse("admin.listen",
                       "is not a loopback address, so passwords would cross the network unencrypted. Set "
                       "`admin.certificate` and `admin.key` for TLS, or `admin.behind_tls_proxy: true` if a "
                       "proxy provides it");
    }
    return options;
}

}  // namespace countersign
