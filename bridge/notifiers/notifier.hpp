#pragma once

#include "bridge/http/client.hpp"
#include "config/settings.hpp"
#include "core/alerts/alerts.hpp"

namespace countersign {

// One message to staff, which may stand for several alerts.
struct notice {
    std::string id;  // the same on every retry
    std::string text;
    std::span<const alert_text> alerts;
};

enum class notice_verdict { delivered, try_later, refused, gone };

struct notice_outcome {
    notice_verdict verdict = notice_verdict::delivered;
    std::string cause;  // never holds the URL, which is a credential
    std::chrono::seconds retry_after{};
};

struct notifier_limits {
    std::size_t max_bytes;
    std::chrono::milliseconds least_interval;  // with none, each alert goes alone
};

// A place that staff alerts go. For one thread.
class notifier {
public:
    virtual ~notifier() = default;
    virtual notifier_limits limits() const = 0;
    virtual task<notice_outcome> deliver(const notice& sent, http::client& client) = 0;
    // Connects, but sends nothing. Gives the failure, or empty.
    virtual task<std::string> probe(http::client& client) = 0;
};

struct notifier_kind {
    std::string_view type;
    std::span<const setting> settings;
    std::unique_ptr<notifier> (*open)(const section& own, const section& general);
};

std::span<const notifier_kind> notifier_kinds();
std::unique_ptr<notifier> open_notifier(const section& own, const section& general);

extern const value_form team_form;
extern const notifier_kind email_kind;

// Our link comes before the customer's words. What does not fit is counted.
std::string merge_alerts(std::span<const alert_text> alerts, std::size_t max_bytes);

}  // namespace countersign
