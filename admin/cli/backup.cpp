#include <fmt/core.h>

#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/cli/opened_shop.hpp"
#include "admin/server/folders.hpp"
#include "admin/server/notary.hpp"
#include "bridge/http/message.hpp"
#include "bridge/media/archive.hpp"
#include "bridge/media/files.hpp"
#include "core/audit/log.hpp"
#include "core/sending/outbox.hpp"
#include "core/store/accounts.hpp"
#include "core/store/connection.hpp"
#include "core/store/media.hpp"

namespace countersign::cli {
namespace {

namespace fs = std::filesystem;

const std::string manifest_name = "countersign-backup.json";
const std::string database_name = "data/countersign.db";
constexpr int backup_format = 1;

// The owner's files, and those elsewhere in the folder that the settings name.
std::set<std::string> files_to_keep(const instance& shop) {
    std::set<std::string> names;
    for (const auto* part : {"config", "kb", "certs", "data/audit"}) {
        for (const auto& path : files_below(shop.folder() / part)) {
            names.insert(shop.relative(path));
        }
    }
    auto sections = shop.settings().channels;
    sections.insert(sections.end(), shop.settings().notifiers.begin(), shop.settings().notifiers.end());
    sections.push_back(shop.settings().general);
    for (const auto& values : sections) {
        for (const auto& [key, entry] : values.entries) {
            const bool names_file =
                !entry.value.empty() && (entry.source == "file" || entry.row->form == &forms::file);
            const auto name = shop.relative(shop.folder() / entry.value);
            if (names_file && !name.empty() && !name.starts_with("..") &&
                fs::path(entry.value).is_relative() && fs::exists(shop.folder() / name)) {
                names.insert(name);
            } else if (names_file || entry.source == "env") {
                std::cerr << fmt::format("Not in the backup, since it is kept elsewhere: {}\n", entry.value);
            }
        }
    }
    return names;
}

// Copies, or for media links, so that nothing changes while it is being packed.
void take_snapshot(const instance& shop, const fs::path& into) {
    {
        // The key and its checkpoint must be no newer than the database, and of one moment.
        const folder_lock unchanged(shop.folder() / "data/audit", folder_lock::patience::wait);
        for (const auto& name : files_to_keep(shop)) {
            fs::create_directories((into / name).parent_path());
            fs::copy_file(shop.folder() / name, into / name);
        }
        shop.open_database().copy_to(into / database_name);
    }
    fs::create_directories(into / "data/media");
    store::connection copy(into / database_name, store::access::read);
    for (const auto id : store::stored_media(copy, std::nullopt)) {
        const auto name = "data/media/" + std::to_string(id);
        // One that is gone has been erased since.
        if (fs::exists(shop.folder() / name)) {
            fs::create_hard_link(shop.folder() / name, into / name);
        }
    }
}

// Hidden ones too, since the settings may name them.
std::set<std::string> names_below(const fs::path& root) {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
        if (!entry.is_directory()) {
            names.insert(entry.path().lexically_relative(root));
        }
    }
    names.erase(manifest_name);
    return names;
}

// A name need not be UTF-8, as JSON must.
json digests_below(const fs::path& root) {
    auto digests = json::object();
    for (const auto& name : names_below(root)) {
        digests[http::percent_encode(name)] = sha256_of_file(root / name);
    }
    return digests;
}

void verify_backup(const fs::path& root, const std::string& name) {
    const auto manifest = parse_json(read_file_if_present(root / manifest_name).content);
    if (member(manifest, "format") != backup_format) {
        throw input_error(name + ": not a backup, or one from a newer Countersign");
    }
    if (member(manifest, "files") != digests_below(root)) {
        throw input_error(name + ": its files are not those that were backed up");
    }
    const instance shop(root);
    shop.open_database().require_sound();
    if (const auto verdict = notary(shop).verify({}); !verdict.fault.empty()) {
        throw input_error(fmt::format("{}: its audit log does not verify: {}", name, verdict.fault));
    }
}

void mark_as_restored(const instance& shop) {
    // Without the owner's files: a server runs on with a broken style card, so a backup can hold one.
    const scratch_folder defaults(shop.folder());
    opened_shop(shop, materials_in(defaults.path(), shipped_router())).office.write_now([](txn& tx) {
        const auto head = store::read_audit_head(tx.db);
        audit(tx, audit_kind::restored, std::nullopt,
              {{"entries", head.last_seq},
               {"head", to_hex(head.hash)},
               {"ended", store::end_sign_ins_of(tx.db, std::nullopt, 0, tx.now)},
               {"source", command_line_user()}});
        doubt_unfinished_sends(tx);
    });

    notary(shop).sign();
}

}  // namespace

void backup(const folder& home, const folder& file) {
    const instance shop(home);
    if (const auto parent = fs::absolute(file).parent_path(); !fs::is_directory(parent)) {
        throw input_error(fmt::format("{}: there is no such folder", parent.string()));
    }
    archive_writer archive(fs::absolute(file));
    notary(shop).sign([](store::connection& db, instant now) {
        audit(db, now, audit_kind::exported, std::nullopt,
              {{"what", "backup"}, {"source", command_line_user()}});
    });
    const scratch_folder snapshot(shop.database().parent_path());
    take_snapshot(shop, snapshot.path());
    const auto digests = digests_below(snapshot.path());
    archive.add_text(manifest_name,
                     to_text({{"format", backup_format}, {"at", current_time()}, {"files", digests}}));
    for (const auto& name : names_below(snapshot.path())) {
        archive.add_file(name, snapshot.path() / name, !name.starts_with("data/media/"));
    }
    archive.finish();
    std::cerr << fmt::format(
        "Wrote {}. It holds secrets, keys and customers' messages, unencrypted: keep it as safe as the "
        "server.\n",
        file.string());
    if (const auto verdict = notary(instance(snapshot.path())).verify({}); !verdict.fault.empty()) {
        throw input_error(
            "keep your earlier backups: this one cannot be restored, since its audit log does not verify: " +
            verdict.fault);
    }
}

void restore(const folder& home, const folder& file) {
    for (const auto& found : fs::exists(home) ? fs::directory_iterator(home) : fs::directory_iterator()) {
        // A disk that was just mounted has this one folder.
        if (found.path().filename() != "lost+found") {
            throw input_error(fmt::format(
                "{} is not empty: it holds `{}`. Restore into a new folder, with -C DIR",
                fs::absolute(home).lexically_normal().string(), found.path().filename().string()));
        }
    }
    const scratch_folder unpacked(home);
    unpack_archive(file, unpacked.path());
    verify_backup(unpacked.path(), file.string());
    fs::remove(unpacked.path() / manifest_name);
    mark_as_restored(instance(unpacked.path()));
    // Without its settings it is no instance, so they go last.
    for (const auto& part : std::vector<fs::path>(fs::directory_iterator(unpacked.path()), {})) {
        if (part.filename() != "config") {
            fs::rename(part, home / part.filename());
        }
    }
    fs::create_directories(home / "certs");
    fs::rename(unpacked.path() / "config", home / "config");
    std::cerr
        << "Restored. Messages that were queued now count as unknown, and drafts as possibly answered.\n"
           "Repeat what came after the backup: erasures, holds, opt-outs, disabled people and tokens, new "
           "passwords and a rotated key.\n";
}

}  // namespace countersign::cli
