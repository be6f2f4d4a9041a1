#include "core/store/templates.hpp"

#include "core/store/connection.hpp"

namespace countersign::store {

void replace_templates(connection& db, const std::string& channel,
                       const std::vector<message_template>& listed) {
    db.run("DELETE FROM templates WHERE channel = ?", channel);
    for (const auto& one : listed) {
        db.run("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?, ?, ?)", one);
    }
}

void set_template_status(connection& db, const template_status& changed) {
    db.run(
        "UPDATE templates SET status = ?4 WHERE channel = ?1 AND name = ?2 AND language = replace(?3, '-', "
        "'_')",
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
