#pragma once

#include <string>
#include <vector>

#include "core/conversation/shop.hpp"

namespace countersign {

struct claimed_sends;
class pacer;

// The only thing that a channel can send. `claim_sends` alone makes one, from a committed approval that
// it has just checked against the audit log, and it cannot be copied.
class approved_message {
public:
    approved_message(approved_message&&) = default;
    approved_message& operator=(approved_message&&) = default;

    row_id approval_id() const { return given_.id; }
    const std::string& phone() const { return given_.phone; }
    const std::string& user_id() const { return given_.recipient_user_id; }
    const std::string& text() const { return content_.text; }
    const std::string& extras() const { return content_.extras; }
    const std::string& reference() const { return reference_; }

private:
    friend claimed_sends claim_sends(txn& tx, const std::string& channel, std::size_t limit, pacer& pace);

    approved_message(approval given, draft content, std::string reference)
        : given_(std::move(given)), content_(std::move(content)), reference_(std::move(reference)) {}

    approval given_;
    draft content_;
    std::string reference_;
};

}  // namespace countersign
