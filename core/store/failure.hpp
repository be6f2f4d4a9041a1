#pragma once

#include <exception>

namespace countersign::store {

// True when the disk or the lock failed rather than the job, so that the same job may succeed later.
bool is_storage_failure(const std::exception_ptr& error);

}  // namespace countersign::store
