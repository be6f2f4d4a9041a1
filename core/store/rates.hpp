#pragma once

#include "core/conversation/records.hpp"

namespace countersign {

struct rate {
    row_id id = 0;
    std::string name;
    std::string value;  // as typed
    std::string unit;
    row_id set_by = 0;
    instant set_at;
};

namespace store {

class connection;

row_id add_rate(connection& db, const rate& added);
std::optional<rate> find_rate(connection& db, row_id id);
std::vector<rate> latest_rates(connection& db, std::int64_t limit);
// Each name's newest, by name, without the retired ones.
std::vector<rate> current_rates(connection& db);

}  // namespace store
}  // namespace countersign
