#pragma once

#include "admin/server/instance.hpp"

namespace countersign {

// Logs each setting and each of the owner's files that differs from when this last ran, in whichever process.
// Of a secret it says only that it changed.
void log_changed_settings(txn& tx, const instance& home);

}  // namespace countersign
