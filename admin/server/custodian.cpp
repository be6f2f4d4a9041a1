#include "admin/server/custodian.hpp"

#include <spdlog/spdlog.h>

#include "admin/server/folders.hpp"
#include "core/alerts/alerts.hpp"
#include "core/audit/search.hpp"
#include "core/base/batches.hpp"
#include "core/privacy/erasure.hpp"
#include "core/privacy/retention.hpp"
#include "core/store/retention.hpp"
#include "core/store/search.hpp"
#include "core/store/webhooks.hpp"

namespace countersign {

custodian::custodian(const instance& home, desk& office) : home_(home), office_(office), notary_(home) {
    scratch_folder::sweep(home.database().parent_path());
}

void custodian::sign_log() {
    if (current_time() >= next_signing_at_) {
        sign_log_now();
    }
}

void custodian::sign_log_now() {
    const auto& general = home_.settings().general;
    next_signing_at_ = current_time() + general.duration("audit.checkpoint_every");
    try {
        const auto latest = notary_.sign();
        signing_fault_.clear();
        office_.write_now([&](txn& tx) {
            const std::string chore = "checkpoint_delivery";
            const auto delivered_at = store::chore_done_at(tx.db, chore).value_or(instant());
            if (latest.at > to_iso(delivered_at) &&
                tx.now - delivered_at >= general.duration("audit.deliver_every")) {
                raise_alert(tx, alert_group::audit, alert_kind::checkpoint,
                            "Keep this line: " + latest.line());
                if (tx.queued_work) {
                    store::mark_chore_done(tx.db, chore, tx.now);
                }
            }
        });
    } catch (const input_error& fault) {
        spdlog::error("{}", fault.what());
        if (std::exchange(signing_fault_, fault.what()) != fault.what()) {
            office_.write_now([](txn& tx) {
                raise_alert(tx, alert_group::admin, alert_kind::audit_fault,
                            "The audit log cannot be signed. Run `countersign audit verify`, and read the "
                            "server's log.");
            });
        }
    }
}

void custodian::expire(const std::string& setting, std::vector<row_id> (*find)(store::connection&, instant),
                       void (*erase)(txn&, row_id, instant)) {
    constexpr std::size_t per_transaction = 50;
    constexpr std::size_t per_round = 2000;
    const auto& general = home_.settings().general;
    if (general.text(setting).empty() || current_time() < next_expiry_at_[setting]) {
        return;
    }
    const auto period = general.duration(setting);
    const instant cutoff = current_time() - period;
    next_expiry_at_[setting] =
        current_time() +
        std::clamp<std::chrono::seconds>(period / 10, std::chrono::seconds(1), std::chrono::hours(1));
    std::vector<row_id> due;
    office_.read_now([&](txn& tx) { due = find(tx.db, cutoff); });
    std::int64_t erased = 0;
    for (const auto batch : batches_of(due, per_transaction)) {
        office_.write_now([&](txn& tx) {
            for (const auto id : batch) {
                erase(tx, id, cutoff);
            }
            erased += std::ssize(tx.changed.conversations);
        });
        // The other chores get their turn.
        if (std::cmp_greater(erased, per_round)) {
            next_expiry_at_[setting] = {};
            return;
        }
    }
}

void custodian::apply_retention() {
    expire("retention.messages", store::conversations_with_texts_before, expire_texts);
    expire("retention.media", store::conversations_with_files_before, expire_files);
}

void custodian::finish_erasures() {
    std::optional<instant> erased_at;
    std::optional<instant> repeated_at;
    bool departures_due = false;
    office_.read_now([&](txn& tx) {
        erased_at = store::chore_done_at(tx.db, erasure_chore);
        repeated_at = store::chore_done_at(tx.db, repeat_chore);
        departures_due = has_old_departures(tx);
    });
    if (departures_due) {
        office_.write_now(forget_departures);
    }
    // A storm of repeats is waited out.
    const bool repeats_ended =
        repeated_at != repeat_finished_ && repeated_at < current_time() - std::chrono::seconds(1);
    if (erased_at != erasure_finished_ ? office_.finish_erasure() : repeats_ended && office_.empty_log()) {
        scratch_folder::sweep(home_.database().parent_path());
        erasure_finished_ = erased_at;
        repeat_finished_ = repeated_at;
    }
}

// Routing comes first, and a search catches up by itself.
void custodian::extend_indexes() {
    constexpr std::int64_t at_once = 50;  // an acknowledgement can wait for two batches
    constexpr int max_batches = 600;
    for (int batch = 0; batch < max_batches; ++batch) {
        bool due = false;
        office_.read_now([&](txn& tx) {
            due = (store::count_unindexed_messages(tx.db) > 0 ||
                   store::entries_indexed(tx.db) < store::read_audit_head(tx.db).last_seq) &&
                  store::count_intake(tx.db).backlog < at_once;
        });
        if (!due) {
            return;
        }
        office_.write_now([](txn& tx) {
            store::index_messages(tx.db, at_once);
            index_entries(tx.db, 2 * at_once);
        });
    }
}

}  // namespace countersign
