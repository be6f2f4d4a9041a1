#include "core/store/templates.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void replace_templates(connection& db, const std::string& channel,
                       const std::vector<message_template>& listed, instant now) {
    db.run("DELETE FROM templates WHERE channel = ?", channel);
    for (const auto& one : listed) {
        db.run("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?, ?, ?, ?)", one, now);
    }
}

void set_template_status(connection& db, const template_status& changed) {
    db.run(
        // A notice's time is cut to the second.
        "UPDATE templates SET status = ?4, status_at = ?5 WHERE channel = ?1 AND name = ?2 AND language = "
        "replace(?3, '-', '_') AND status_at / 1000 <= ?5 / 1000",
        changed);
}

std::vector<message_template> approved_templates(connection& db, const std::string& channel) {
    return db.all<message_template>(
        "SELECT * FROM templates WHERE channel = ? AND status = 'APPROVED' ORDER BY name, language", channel);
}

std::optional<message_template> find_template(connection& db, const std::string& channel,
                                              const std::string& name, const std::string& language) {
    return db.one<message_template>("SELECT * FROM templates WHERE channel = ? AND name = ? AND language = ?",
                                    channel, name, language);
}

}  // namespace countersign::store
