#pragma once

#include "admin/api/call.hpp"

namespace countersign::api {

// `self` is any credential, about itself; `reader` any role; `auditor` an auditor or an admin.
BOOST_DEFINE_ENUM_CLASS(access, anyone, self, reader, staff, sales, auditor, admin)

struct route {
    std::string_view method;
    std::string_view path;
    access allowed;
    handler* handle;
};

// Nothing else is served.
std::span<const route> routes();

void require_access(const route& chosen, const actor& by);

}  // namespace countersign::api
