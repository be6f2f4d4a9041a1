#include "admin/server/housekeeper.hpp"

#include <malloc.h>
#include <spdlog/spdlog.h>

#include "admin/server/knowledge_review.hpp"
#include "admin/server/settings_log.hpp"
#include "core/alerts/alerts.hpp"
#include "core/base/batches.hpp"
#include "core/drafting/jobs.hpp"
#include "core/rates/rates.hpp"
#include "core/reports/daily_alerts.hpp"
#include "core/routing/features.hpp"
#include "core/routing/retraining.hpp"
#include "core/writing/figure_register.hpp"

namespace countersign {
namespace {

constexpr std::chrono::milliseconds round_interval(250);
constexpr std::chrono::days alert_life(2);

}  // namespace

housekeeper::housekeeper(const instance& home, desk& office, const materials& loaded,
                         std::uint64_t files_seen)
    : home_(home),
      office_(office),
      records_(home_, office),
      report_{loaded.books, loaded.faults},
      files_loaded_(files_seen),
      files_last_seen_(files_seen),
      listed_wording_(loaded.listed_wording) {
    for (const auto& fault : loaded.faults) {
        spdlog::error("left out of the knowledge: {}", fault);
        office_.write_now([&](txn& tx) {
            raise_alert(tx, alert_group::admin, alert_kind::knowledge_fault,
                        "Left out of the knowledge: " + make_inert(fault, 300));
        });
    }
    office_.write_now([&](txn& tx) { log_changed_settings(tx, home_); });
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void housekeeper::stop() {
    thread_ = {};
    try {
        records_.sign_log_now();
    } catch (const std::exception& error) {
        spdlog::error("the audit log was not signed at shutdown: {}", error.what());
    }
}

housekeeper::report housekeeper::current() const {
    const std::lock_guard lock(mutex_);
    return report_;
}

std::uint64_t housekeeper::files_signature(const std::filesystem::path& folder) {
    std::uint64_t signature = 0;
    for (const auto* part : {"kb", "config"}) {
        for (const auto& path : files_below(folder / part)) {
            std::error_code gone;
            signature = mix_hash(signature + hash_value(path),
                                 std::filesystem::last_write_time(path, gone).time_since_epoch().count() +
                                     std::filesystem::file_size(path, gone));
        }
    }
    return signature;
}

void housekeeper::run(const std::stop_token& stop) {
    std::mutex unused;
    std::condition_variable_any never;
    const std::vector<std::function<void()>> chores{[this] { watch_files(); },
                                                    [this] { redo_drafts(); },
                                                    [this] { remember_figures(); },
                                                    [this] { raise_alerts(); },
                                                    [this] { records_.sign_log(); },
                                                    [this] { records_.apply_retention(); },
                                                    [this] { records_.finish_erasures(); },
                                                    [this] { records_.extend_indexes(); },
                                                    [this] { retrain_router(); }};
    while (!stop.stop_requested()) {
        for (const auto& chore : chores) {
            try {
                chore();
            } catch (const std::exception& error) {
                spdlog::error("a routine task failed: {}", error.what());
            }
        }
        std::unique_lock lock(unused);
        never.wait_for(lock, stop, round_interval, [] { return false; });
    }
}

// Files must look the same twice running, so that one which is half written is not loaded.
void housekeeper::watch_files() {
    if (const auto signature = files_signature(home_.folder());
        std::exchange(files_last_seen_, signature) == signature) {
        load_files(signature);
    }
}

void housekeeper::reload_now() { load_files(files_signature(home_.folder())); }

void housekeeper::load_files(std::uint64_t signature) {
    const std::lock_guard lock(loading_);
    if (std::exchange(files_loaded_, signature) != signature) {
        reload();
        lessons_changed_ = true;
        static_cast<void>(malloc_trim(0));
    }
}

void housekeeper::reload() {
    const auto before = current();
    const auto serving = office_.current_shop();
    const auto loaded = materials_in(home_.folder(), serving->classifier->model(),
                                     {serving->style, serving->blocklist, serving->lexicon,
                                      serving->classifier, before.books, listed_wording_});
    listed_wording_ = loaded.listed_wording;
    office_.change_shop([&](shop& business) { loaded.install_in(business); });
    spdlog::info("loaded knowledge version {}", loaded.books->version());
    {
        const std::lock_guard lock(mutex_);
        report_.books = loaded.books;
        report_.faults = loaded.faults;
    }
    office_.write_now([&](txn& tx) {
        log_changed_settings(tx, home_);
        for (const auto& fault : loaded.faults) {
            if (std::ranges::count(before.faults, fault) == 0) {
                spdlog::error("keeping this file's last good version: {}", fault);
                raise_alert(tx, alert_group::admin, alert_kind::knowledge_fault,
                            "A change was not loaded: " + make_inert(fault, 300));
            }
        }
    });
}

void housekeeper::retrain_router() {
    std::optional<store::router_state> stored;
    std::optional<std::vector<example>> corrections;
    office_.read_now([&](txn& tx) {
        if (const auto mark = store::corrections_mark(tx.db);
            std::exchange(corrections_seen_, mark) != mark || lessons_changed_.exchange(false)) {
            corrections = store::corrections(tx.db);
            stored = store::load_router(tx.db);
        }
    });
    if (!corrections) {
        return;
    }
    if (auto next = retrain(stored, lessons::gather(home_.folder(), std::move(*corrections)),
                            *office_.current_shop()->classifier, shipped_router())) {
        office_.write_now([&](txn& tx) { store::save_router(tx.db, *next); });
        next->refusal.empty() ? spdlog::info("the router is retrained")
                              : spdlog::warn("the retrained router is not in service: {}", next->refusal);
        stored = std::move(next);
        static_cast<void>(malloc_trim(0));
    }
    office_.change_shop([&](shop& business) {
        business.classifier = std::make_shared<classifier>(
            business.classifier->with_model(model_in_service(stored, shipped_router())));
    });
    const std::lock_guard lock(mutex_);
    ++report_.router_runs;
    report_.router_refusal = stored ? stored->refusal : "";
}

// A source can go out of date in three ways: a new version, a new day, or a rate growing old.
void housekeeper::redo_drafts() {
    constexpr std::size_t per_transaction = 50;
    std::string freshness;
    office_.read_now([&](txn& tx) {
        freshness = tx.shop.knowledge->version() + to_text(tx.shop.calendar.day_of(tx.now));
        for (const auto& shown : store::current_rates(tx.db)) {
            freshness += fmt::format(" {}{}", shown.id, is_fresh(tx, shown));
        }
    });
    if (freshness == freshness_seen_) {
        return;
    }
    // A transaction that began with the old knowledge must end before its drafts can be seen.
    office_.write_now([](txn&) {});
    std::vector<row_id> stale;
    office_.read_now([&](txn& tx) { stale = conversations_with_stale_drafts(tx); });
    for (const auto batch : batches_of(stale, per_transaction)) {
        office_.write_now([&](txn& tx) {
            for (const auto id : batch) {
                redo_if_stale(tx, id);
            }
        });
    }
    freshness_seen_ = freshness;
}

void housekeeper::remember_figures() {
    constexpr std::size_t per_transaction = 500;
    const auto business = office_.current_shop();
    if (business->knowledge->version() == version_remembered_) {
        return;
    }
    const auto sources = checkable_sources(*business);
    for (const auto batch : batches_of(sources, per_transaction)) {
        office_.write_now([&](txn& tx) {
            for (const auto& one : batch) {
                const source bare{.type = one.type, .id = one.id, .title = one.title, .text = one.text};
                store::remember_source(tx.db, sources_to_text({&bare, 1}));
            }
        });
    }
    version_remembered_ = business->knowledge->version();
}

void housekeeper::raise_alerts() {
    if (!office_.current_shop()->alert_targets.empty()) {
        office_.write_now([books = current().books](txn& tx) {
            raise_due_alerts(tx);
            raise_weekly_review(tx, *books);
            store::drop_alerts_before(tx.db, tx.now - alert_life);
        });
        daily_alerts daily;
        office_.read_now([&](txn& tx) { daily = daily_alerts::due(tx); });
        if (!daily.chore.empty()) {
            office_.write_now([&](txn& tx) { daily.raise(tx); });
        }
    }
}

}  // namespace countersign
