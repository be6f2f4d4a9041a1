#include "admin/server/notary.hpp"

#include <fmt/core.h>

#include "admin/server/folders.hpp"
#include "bridge/media/files.hpp"
#include "core/audit/log.hpp"
#include "core/store/connection.hpp"

namespace countersign {
namespace {

constexpr std::string_view key_file = "key.pem";
constexpr std::string_view next_key_file = "next-key.pem";
constexpr std::string_view checkpoint_file = "checkpoint.txt";

std::optional<signing_key> key_at(const std::filesystem::path& path) {
    return signing_key::from_pem(read_file_if_present(path).content);
}

void require_saved_checkpoint(store::connection& db, const std::filesystem::path& path) {
    for (const auto& [seq, line] : find_checkpoint_lines(read_file_if_present(path).content)) {
        const auto found = checkpoint_in(store::find_audit_entry(db, seq).value_or(store::audit_row()));
        if (!found || found->line() != line ||
            found->head != to_hex(store::find_audit_entry(db, seq - 1).value_or(store::audit_row()).hash)) {
            throw input_error(
                fmt::format("the audit log no longer holds the checkpoint in {}, so it is not signed. Run "
                            "`countersign audit verify`",
                            path.string()));
        }
    }
}

}  // namespace

signing_key notary::key_in_force(const std::optional<checkpoint>& last) const {
    // A rotation is committed before its key takes the old one's place.
    if (const auto next = key_at(folder_ / next_key_file);
        next && last && next->public_key() == last->key_in_force()) {
        commit_file(folder_ / next_key_file, folder_ / key_file);
    }
    if (!last && !std::filesystem::exists(folder_ / key_file)) {
        replace_file(folder_ / key_file, signing_key::generate().private_pem());
    }
    const auto key = key_at(folder_ / key_file);
    if (!key || (last && key->public_key() != last->key_in_force())) {
        throw input_error(
            fmt::format("{} is missing, or is not the key that signs the audit log. Take it from a backup",
                        (folder_ / key_file).string()));
    }
    return *key;
}

checkpoint notary::with_key(const signer& work) const {
    const folder_lock lock(folder_, folder_lock::patience::wait);
    store::connection database(database_, store::access::write);
    auto made = database.transact([&](store::connection& db) {
        require_saved_checkpoint(db, folder_ / checkpoint_file);
        return work(db, current_time(), key_in_force(last_checkpoint(db)));
    });
    key_in_force(made);
    if (read_file_if_present(folder_ / checkpoint_file).content != made.line() + '\n') {
        replace_file(folder_ / checkpoint_file, made.line() + '\n');
    }
    return made;
}

checkpoint notary::sign(const std::function<void(store::connection&, instant)>& append) const {
    return with_key([&](store::connection& db, instant now, const signing_key& key) {
        if (append) {
            append(db, now);
        }
        const auto last = last_checkpoint(db);
        return last && last->seq == store::read_audit_head(db).last_seq ? *last
                                                                        : append_checkpoint(db, now, key);
    });
}

checkpoint notary::rotate_key() const {
    return with_key([&](store::connection& db, instant now, const signing_key& key) {
        const auto next = signing_key::generate();
        replace_file(folder_ / next_key_file, next.private_pem());
        append_checkpoint(db, now, key, next.public_key());
        return append_checkpoint(db, now, next);
    });
}

log_export notary::begin_export(export_format format, const authority& source) const {
    std::optional<log_export> begun;
    with_key([&](store::connection& db, instant now, const signing_key& key) {
        audit(db, now, audit_kind::exported, std::nullopt,
              {{"what", "log"}, {"format", format}, {"source", source.name}}, source.by);
        auto made = append_checkpoint(db, now, key);
        begun.emplace(format, store::read_audit_head(db), key);
        return made;
    });
    return *begun;
}

audit_verdict notary::verify(anchors trusted) const {
    // Read before the database is, so that neither can be newer than it.
    trusted.checkpoints.merge(find_checkpoint_lines(read_file_if_present(folder_ / checkpoint_file).content));
    const auto key = key_at(folder_ / key_file);
    if (key) {
        trusted.keys.push_back(key->public_key());
    }
    auto verdict = store::connection(database_, store::access::read).transact([&](store::connection& db) {
        return verify_database(db, trusted);
    });
    if (verdict.fault.empty() && trusted.keys.empty()) {
        verdict.fault =
            fmt::format("{} is missing, so nothing says who signed it", (folder_ / key_file).string());
    }
    return verdict;
}

}  // namespace countersign
