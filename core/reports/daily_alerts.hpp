#pragma once

#include "core/alerts/alerts.hpp"

namespace countersign {

struct due_alert {
    alert_group group;
    alert_kind kind;
    std::string text;
    std::optional<row_id> conversation_id;
};

// The morning's and the evening's, each once a day. They are worked out by a reader, and then raised.
struct daily_alerts {
    std::string chore;  // empty if none is due
    std::vector<due_alert> alerts;

    static daily_alerts due(txn& tx);
    void raise(txn& tx) const;
};

}  // namespace countersign
