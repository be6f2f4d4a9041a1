#pragma once

#include "core/conversation/inbound.hpp"

namespace countersign {

// Wording that the platform has approved for use outside the reply window.
struct message_template {
    std::string channel;
    std::string name;
    std::string language;
    std::string status;
    std::string category;
    std::string components;  // JSON, as the platform gives it

    bool approved() const { return status == "APPROVED"; }
};

namespace store {

class connection;

void replace_templates(connection& db, const std::string& channel,
                       const std::vector<message_template>& listed, instant now);
// Unless a later notice or listing has come first.
void set_template_status(connection& db, const template_status& changed);
std::vector<message_template> approved_templates(connection& db, const std::string& channel);
std::optional<message_template> find_template(connection& db, const std::string& channel,
                                              const std::string& name, const std::string& language);

}  // namespace store
}  // namespace countersign
