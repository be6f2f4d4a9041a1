#pragma once

#include <SQLiteCpp/Database.h>

namespace countersign::store {

// Throws input_error, having written nothing, for a database of a newer release or another program.
void refuse_unknown_schema(SQLite::Database& database);

// Applies the missing migrations, one transaction each.
void migrate(SQLite::Database& database);

}  // namespace countersign::store
