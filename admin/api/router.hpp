#pragma once

#include "admin/api/call.hpp"

namespace countersign::api {

// All that the admin listener serves.
task<http::response> handle(http::request& asked, context& shared);

}  // namespace countersign::api
