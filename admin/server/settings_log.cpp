#include "admin/server/settings_log.hpp"

#include <re2/re2.h>

#include "core/audit/log.hpp"
#include "core/store/audit.hpp"
#include "core/store/webhooks.hpp"

namespace countersign {
namespace {

struct noted {
    std::string value;
    bool is_hidden = false;
};

// Some servers take their key in the address.
std::string without_url_secrets(std::string value) {
    static const RE2 url(R"(^(\w+://)(?:[^/?#]*@)?([^/?#]*).*$)");
    RE2::Replace(&value, url, R"(\1\2)");
    return value;
}

void note_section(std::map<std::string, noted>& all, const std::string& prefix, const section& values) {
    for (const auto& [key, entry] : values.entries) {
        if (entry.value == entry.row->fallback) {
            continue;
        }
        // What a channel or a notifier requires identifies an account.
        auto& one = all[prefix + key] = {
            entry.value, entry.row->visibility == secrecy::secret || entry.row->need == presence::required};
        try {
            one.value = values.text(key);
        } catch (const input_error&) {
            continue;  // kept elsewhere, and not needed by this server
        }
    }
    if (!values.type.empty()) {
        all[prefix + "type"] = {values.type};
    }
}

std::map<std::string, noted> current_settings(const instance& home) {
    std::map<std::string, noted> all;
    note_section(all, "", home.settings().general);
    for (const auto& [group, sections] :
         {std::pair("channels.", &home.settings().channels), {"notifiers.", &home.settings().notifiers}}) {
        for (const auto& values : *sections) {
            note_section(all, group + values.name + ".", values);
        }
    }
    auto files = files_below(home.folder() / "config/languages");
    files.insert(files.end(), {home.folder() / style_card_path, home.folder() / blocklist_path});
    for (const auto& path : files) {
        all[home.relative(path)] = {to_hex(sha256({read_file_if_present(path).content}))};
    }
    return all;
}

}  // namespace

void log_changed_settings(txn& tx, const instance& home) {
    const std::string knowledge_key = "knowledge";
    const hmac_sha256 fingerprint_of(as_text(store::duplicate_key(tx.db)));
    const auto before = store::settings_seen(tx.db);
    std::map<std::string, bytes> after{{knowledge_key, fingerprint_of(tx.shop.knowledge->version())}};
    const auto differs = [&](const std::string& key) {
        return !before.contains(key) || before.at(key) != after.at(key);
    };
    auto changed = json::object();
    for (const auto& [key, one] : current_settings(home)) {
        after[key] = fingerprint_of(one.value);
        if (differs(key)) {
            changed[key] = one.is_hidden ? "(not shown)" : without_url_secrets(one.value);
        }
    }
    for (const auto& [key, fingerprint] : before) {
        if (!after.contains(key)) {
            changed[key] = nullptr;
        }
    }
    if (differs(knowledge_key)) {
        audit(tx, audit_kind::knowledge_changed, std::nullopt, {{"version", tx.shop.knowledge->version()}});
        tx.queued_work = true;
    }
    if (!changed.empty()) {
        audit(tx, audit_kind::settings_changed, std::nullopt, {{"changed", changed}});
    }
    if (before != after) {
        store::replace_settings_seen(tx.db, after);
    }
}

}  // namespace countersign
