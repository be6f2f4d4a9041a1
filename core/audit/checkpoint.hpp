#pragma once

#include "core/audit/signing_key.hpp"
#include "core/base/json.hpp"
#include "core/store/audit.hpp"

// docs/auditing.md specifies these formats.
namespace countersign {

// An entry that signs the head before it.
struct checkpoint {
    row_id seq = 0;
    std::string at;
    std::string head;
    std::string key;
    std::string next_key;  // set when it hands over to another
    std::string signature;

    std::string statement() const;
    // The form in which people keep it.
    std::string line() const { return statement() + ' ' + signature; }
    json details() const;
    const std::string& key_in_force() const { return next_key.empty() ? key : next_key; }
};

checkpoint append_checkpoint(store::connection& db, instant now, const signing_key& key,
                             const std::string& next_key = "");
std::optional<checkpoint> checkpoint_in(const store::audit_row& row);
std::optional<checkpoint> last_checkpoint(store::connection& db);

// By the number of the entry that each should be. The text may be anything that quotes them, such as a chat.
using saved_checkpoints = std::multimap<row_id, std::string>;
saved_checkpoints find_checkpoint_lines(std::string_view text);

// An export's last line, which no earlier state of the log can stand in for.
std::string export_statement(const store::audit_head& head);
std::string export_seal(const store::audit_head& head, const std::string& signature);

}  // namespace countersign
