#pragma once

#include "admin/api/call.hpp"

namespace countersign::api {

// All that the admin listener serves.
task<http::response> handle(http::request& asked, context& shared);

// Whether the body of a request to this path is a file.
inline bool is_upload(std::string_view path) { return path.ends_with("/media") || path.ends_with("/upload"); }

}  // namespace countersign::api
