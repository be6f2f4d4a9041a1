#include "config/settings.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>

#include "config/values.hpp"
#include "config/yaml.hpp"

namespace countersign {
namespace {

void check_form(const section& values, const setting& row, std::string_view value) {
    if (!row.form->accepts(value)) {
        values.refuse(row.key, fmt::format("must be {}", row.form->expected));
    }
}

void read_setting(section& values, const setting& row, const yaml_value& given) {
    auto& entry = values.entries[std::string(row.key)];
    entry = {&row, given.line(), std::string(row.fallback)};
    if (row.visibility == secrecy::secret && given.is_map()) {
        given.allow_keys({"env", "file"});
        const auto sources = given.entries();
        if (sources.size() != 1) {
            values.refuse(row.key, "takes one of {env: NAME} and {file: PATH}");
        }
        entry.source = sources.front().first;
        entry.value = sources.front().second.text();
    } else if (!given.text().empty()) {
        entry.value = given.text();
        if (row.visibility == secrecy::secret &&
            RE2::FullMatch(entry.value, R"(\$\{.+\}|\$[A-Z]+_[A-Z_]+|(?:env|file): ?\S+)")) {
            values.refuse(row.key, "would be taken literally; write {env: NAME} or {file: PATH}");
        }
        check_form(values, row, entry.value);
    } else if (row.need == presence::required) {
        values.refuse(row.key, "is missing");
    }
}

void read_general(section& values, const yaml_value& root) {
    std::map<std::string, std::vector<std::string>> keys_by_heading;
    const auto split = [](const setting& row) {
        const auto dot = row.key.find('.');
        return std::pair(std::string(row.key.substr(0, dot)), std::string(row.key.substr(dot + 1)));
    };
    for (const auto& row : general_settings()) {
        keys_by_heading[split(row).first].push_back(split(row).second);
    }
    std::vector<std::string> headings{"channels", "notifiers"};
    for (const auto& [heading, keys] : keys_by_heading) {
        headings.push_back(heading);
        root[heading].allow_keys(keys);
    }
    for (const auto& [key, value] : root.entries()) {
        for (const auto& [heading, keys] : keys_by_heading) {
            if (std::ranges::count(keys, key) > 0 && std::ranges::count(headings, key) == 0) {
                value.refuse(
                    fmt::format("`{}` belongs under a heading, such as `{}`; indent it", key, heading));
            }
        }
    }
    root.allow_keys(headings);
    for (const auto& row : general_settings()) {
        read_setting(values, row, root[split(row).first][split(row).second]);
    }
}

// Settings that are each well formed, but together would silently do something else.
void check_agreement(const section& general) {
    if (parse_time_of_day(general.text("digest.evening")) <
        parse_time_of_day(general.text("digest.morning"))) {
        general.refuse("digest.evening", "is before `digest.morning`; write it as 20:00 or 8 pm");
    }
    if (const auto listen = general.text("admin.listen");
        listen == general.text("webhooks.listen") && !listen.ends_with(":0")) {
        general.refuse("admin.listen", "is the same as `webhooks.listen`; give each a port of its own");
    }
    if (RE2::FullMatch(general.base_url("webhooks.public_url"), "https?://.+/webhooks(?:/[^/]+)?")) {
        general.refuse("webhooks.public_url", "must end before /webhooks, which is added to it");
    }
    const auto has = [&](const std::string& key) { return !general.text("model." + key).empty(); };
    if (has("url") && !has("chat") && !has("embeddings") && !has("transcription")) {
        general.refuse("model.url", "is set, but no model is named; add `model.chat`");
    }
    for (const std::string kind : {"embeddings", "transcription"}) {
        if (has(kind + "_url") && !has(kind)) {
            general.refuse("model." + kind + "_url",
                           "is set, but no model is named; add `model." + kind + "`");
        }
    }
}

section read_typed(section values, const yaml_value& given, std::string_view group,
                   std::span<const typed_settings> types) {
    if (!RE2::FullMatch(values.name, "[A-Za-z0-9_-]{1,64}")) {
        given.refuse(fmt::format("a name under `{}` takes letters, digits, `_` and `-` only", group));
    }
    values.type = given["type"].text();
    std::vector<std::string> known_types;
    for (const auto& kind : types) {
        if (kind.group != group) {
            continue;
        }
        known_types.emplace_back(kind.type);
        if (kind.type == values.type) {
            std::vector<std::string> keys{"type"};
            for (const auto& row : kind.rows) {
                keys.emplace_back(row.key);
            }
            given.allow_keys(keys);
            for (const auto& row : kind.rows) {
                read_setting(values, row, given[row.key]);
            }
            return values;
        }
    }
    given["type"].refuse(
        fmt::format("`type` of `{}` must be one of: {}", values.name, fmt::join(known_types, ", ")));
}

}  // namespace

std::string section::text(std::string_view key) const {
    const auto& found = entries.at(std::string(key));
    if (found.source.empty()) {
        return found.value;
    }
    std::string secret;
    if (found.source == "env") {
        if (const char* variable = secure_getenv(found.value.c_str())) {
            secret = variable;
        }
    } else if (std::filesystem::exists(instance / found.value)) {
        secret = read_file(instance / found.value).content;
    }
    boost::trim(secret);
    if (secret.empty()) {
        refuse(key, fmt::format("comes from {} {}, which is missing or empty", found.source, found.value));
    }
    check_form(*this, *found.row, secret);
    return secret;
}

std::int64_t section::number(std::string_view key) const { return parse_integer(text(key)).value(); }

bool section::flag(std::string_view key) const { return parse_flag(text(key)).value(); }

std::chrono::seconds section::duration(std::string_view key) const {
    return parse_duration(text(key)).value();
}

std::string section::base_url(std::string_view key) const {
    return boost::trim_right_copy_if(text(key), [](char last) { return last == '/'; });
}

std::filesystem::path section::path(std::string_view key) const {
    return text(key).empty() ? std::filesystem::path() : instance / text(key);
}

void section::refuse(std::string_view key, std::string_view cause) const {
    throw input_error(file, entries.at(std::string(key)).line,
                      fmt::format("`{}`{} {}", key, name.empty() ? "" : " of `" + name + "`", cause));
}

settings parse_settings(const text_file& file, const std::filesystem::path& instance,
                        std::span<const typed_settings> types) {
    const yaml_value root(file);
    settings parsed{{.file = file.name, .instance = instance}};
    read_general(parsed.general, root);
    check_agreement(parsed.general);
    for (auto [group, sections] :
         {std::pair("channels", &parsed.channels), {"notifiers", &parsed.notifiers}}) {
        for (const auto& [name, given] : root[group].entries()) {
            sections->push_back(
                read_typed({.name = name, .file = file.name, .instance = instance}, given, group, types));
        }
    }
    return parsed;
}

}  // namespace countersign
