#pragma once

#include "admin/server/notary.hpp"
#include "bridge/desk.hpp"

namespace countersign {

// The housekeeper's chores that look after the record. Each is called often, and does what is due.
class custodian {
public:
    custodian(const instance& home, desk& office);

    void sign_log();
    void sign_log_now();
    void apply_retention();
    void finish_erasures();
    void extend_indexes();

private:
    void expire(const std::string& setting, std::vector<row_id> (*find)(store::connection&, instant),
                void (*erase)(txn&, row_id, instant));

    const instance& home_;
    desk& office_;
    notary notary_;
    instant next_signing_at_;
    std::string signing_fault_;
    std::map<std::string, instant> next_expiry_at_;
    std::optional<instant> erasure_finished_;
    std::optional<instant> repeat_finished_;
};

}  // namespace countersign
