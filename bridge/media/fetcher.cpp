#include "bridge/media/fetcher.hpp"

#include <spdlog/spdlog.h>

#include "bridge/media/files.hpp"
#include "core/alerts/alerts.hpp"
#include "core/conversation/intake.hpp"
#include "core/store/alerts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/webhooks.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_downloads_at_once = 4;
// From a second up to an hour apart: about a day in all, well inside the time that the platforms keep a file.
constexpr std::int64_t max_download_attempts = 35;
constexpr std::int64_t max_attempts_on_account_fault =
    max_download_attempts + 6L * 24;  // as long as Meta keeps it
constexpr std::int64_t max_transcribed_bytes = 16 << 20;
constexpr std::chrono::seconds transcription_timeout(120);

void report_account_fault(txn& tx, const media_file& file, const download& outcome) {
    const auto chore = "downloads " + file.channel;
    // Another number's file says nothing about this account.
    if (!store::find_conversation(tx.db, file.conversation_id).value().replyable()) {
        return;
    }
    // Its retries must not stop sends that have since proved to work.
    if (!outcome.spares_replies && file.attempts == 1) {
        pause_channel(tx, file.channel, outcome.failure);
    } else if (store::chore_done_at(tx.db, chore) < tx.now - std::chrono::days(1)) {
        store::mark_chore_done(tx.db, chore, tx.now);
        raise_alert(tx, alert_group::admin, alert_kind::downloads_failing,
                    fmt::format("Files on `{}` cannot be downloaded. {}", file.channel, outcome.failure));
    }
}

}  // namespace

task<std::chrono::milliseconds> media_fetcher::step() {
    for (const auto& file : co_await office_.read(
             [](txn& tx) { return store::media_to_handle(tx.db, 2 * max_downloads_at_once); })) {
        if (const auto now = current_time(); file.due_at > now) {
            co_return file.due_at - now;
        }
        if (in_flight_.size() < max_downloads_at_once && in_flight_.insert(file.id).second) {
            spawn(executor(), handle(file), "media");
        }
    }
    co_return until_woken;
}

task<> media_fetcher::handle(media_file file) {
    bool failed = false;
    try {
        // The list may have been read just before an earlier attempt ended.
        const auto current =
            co_await office_.read([&](txn& tx) { return store::find_media(tx.db, file.id); });
        if (current && current->state == media_state::erased) {
            co_await run_on(disk_, [path = office_.media_path(file.id)] { std::filesystem::remove(path); });
            co_await office_.write([&](txn& tx) { store::drop_media(tx.db, file.id); });
        } else if (current && current->state == media_state::pending && current->attempts == file.attempts) {
            const auto outcome = co_await fetch(file);
            const bool gives_up = !outcome.may_retry ||
                                  file.attempts + 1 >= (outcome.account_fault ? max_attempts_on_account_fault
                                                                              : max_download_attempts);
            file.cause = outcome.failure;
            file.state = outcome.failure.empty() ? media_state::stored
                                                 : (gives_up ? media_state::failed : media_state::pending);
            file.due_at = current_time() + std::chrono::seconds(std::min(
                                               1 << std::min<std::int64_t>(file.attempts++, 12), 3600));
            const bool kept = co_await office_.write([&](txn& tx) {
                tx.changed.note(file.conversation_id);
                if (outcome.account_fault) {
                    report_account_fault(tx, file, outcome);
                }
                return store::update_media(tx.db, file);
            });
            if (kept && file.state == media_state::stored && file.is_voice && speech_.can_transcribe()) {
                co_await transcribe(file);
            }
        }
    } catch (const std::exception& error) {
        spdlog::error("file {}: {}", file.id, error.what());
        failed = true;
    }
    co_await sleep_for(failed ? storage_retry * 10 : std::chrono::milliseconds());
    in_flight_.erase(file.id);
    wake();
}

task<download> media_fetcher::fetch(media_file& file) {
    const auto account = channels_.find(file.channel);
    if (account == channels_.end()) {
        co_return download{"its channel is no longer in the settings", false};
    }
    const auto path = office_.media_path(file.id);
    const auto part = std::filesystem::path(path).concat(".part");
    std::filesystem::create_directories(path.parent_path());
    auto outcome = co_await account->second->fetch_media(file.platform_id, part, client_);
    co_await run_on(disk_, [&] {
        const auto digest = outcome.failure.empty() ? sha256_of_file(part) : "";
        if (const auto& promised = outcome.sha256.empty() ? file.digest : outcome.sha256;
            outcome.failure.empty() && !promised.empty() && promised != digest) {
            outcome.failure = "the file does not match its checksum";
        }
        if (!outcome.failure.empty()) {
            std::filesystem::remove(part);
            return;
        }
        const bool converted = convert_amr_to_wav(part);
        const bool is_specific = outcome.mime_type.starts_with("image/") || file.mime_type.empty();
        file.mime_type = converted ? "audio/wav" : (is_specific ? outcome.mime_type : file.mime_type);
        file.digest = converted ? sha256_of_file(part) : digest;
        file.size = static_cast<std::int64_t>(std::filesystem::file_size(part));
        commit_file(part, path);
    });
    co_return outcome;
}

task<> media_fetcher::transcribe(const media_file& file) {
    const auto waits = [&](txn& tx) {
        return store::find_message(tx.db, file.message_id.value()).value().open;
    };
    if (file.size > max_transcribed_bytes || !co_await office_.read(waits)) {
        co_return;
    }
    std::string sound;
    co_await run_on(disk_, [&] { sound = read_file(office_.media_path(file.id)).content; });
    const auto type = file.mime_type.substr(0, file.mime_type.find_first_of("; \r\n"));
    const auto text = co_await speech_.transcribe(
        {"file", "voice." + type.substr(type.find('/') + 1), type, sound}, transcription_timeout);
    if (!text || text->empty()) {
        spdlog::warn("file {}: no transcript: {}", file.id, text ? "nothing was heard" : text.error().cause);
        co_return;
    }
    const auto read = co_await office_.read([&](txn& tx) {
        const auto voice = store::find_message(tx.db, file.message_id.value()).value();
        return read_message(
            transcript_of(store::find_conversation(tx.db, voice.conversation_id).value(), voice, *text),
            tx.shop, hmac_sha256(as_text(store::duplicate_key(tx.db))), tx.now);
    });
    co_await office_.write([&](txn& tx) {
        // Someone may have answered the voice note, or erased the customer, meanwhile.
        if (waits(tx)) {
            take_in(tx, read);
        }
    });
}

}  // namespace countersign
