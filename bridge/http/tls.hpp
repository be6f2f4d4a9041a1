#pragma once

#include <filesystem>
#include <memory>

namespace boost::asio::ssl {
class context;
}

namespace countersign::http {

using tls_context = std::shared_ptr<boost::asio::ssl::context>;

// Both are TLS 1.2 or later, and throw input_error naming the file that is wrong.
tls_context server_tls(const std::filesystem::path& certificate, const std::filesystem::path& key);
tls_context client_tls(const std::filesystem::path& extra_authorities);

}  // namespace countersign::http
