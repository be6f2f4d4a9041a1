#pragma once

#include "admin/server/instance.hpp"

namespace countersign {

// The running server: both listeners, the pipeline and the senders. Destroying it shuts down in order.
class service {
public:
    // Returns once it is ready. Throws input_error if it cannot start.
    explicit service(const instance& home);
    ~service();

    const std::string& webhook_url() const;
    const std::string& admin_url() const;
    // Empty once there are people.
    std::string setup_link() const;

    // A listener whose new files are wrong keeps its old certificate.
    void reload_certificates();

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

}  // namespace countersign
