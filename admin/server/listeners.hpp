#pragma once

#include "admin/server/instance.hpp"
#include "bridge/http/server.hpp"

// The two listeners' settings. Each function throws input_error.
namespace countersign {

// `side` is "webhooks" or "admin". Null if it has no TLS.
http::tls_context load_certificate(const section& general, const std::string& side);

http::server_options webhook_options(const section& general);
http::server_options admin_options(const section& general);

}  // namespace countersign
