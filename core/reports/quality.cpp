#include "core/reports/reports.hpp"
#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"

namespace countersign {
namespace {

struct quality_tally {
    std::int64_t replies = 0;
    std::int64_t prepared = 0;
    std::int64_t untouched = 0;
    std::int64_t length = 0;
    std::int64_t changed = 0;
    std::int64_t wrong_promises = 0;
    std::vector<std::int32_t> waits;
    std::vector<std::int32_t> open_waits;

    void add(const reply_measures& reply) {
        ++replies;
        prepared += reply.length > 0 ? 1 : 0;
        untouched += reply.length > 0 && reply.changed == 0 ? 1 : 0;
        length += reply.length;
        changed += reply.changed;
        if (reply.waited >= 0) {
            waits.push_back(static_cast<std::int32_t>(reply.waited));
            open_waits.push_back(static_cast<std::int32_t>(reply.waited_open));
        }
    }

    json describe(json about) {
        about.update({{"replies", replies},
                      {"drafts_approved", prepared},
                      {"first_pass_rate", share(untouched, prepared)},
                      {"edit_ratio", share(changed, length)},
                      {"first_response_seconds",
                       {{"median", median_of(waits)},
                        {"p90", percentile_90_of(waits)},
                        {"median_in_hours", median_of(open_waits)},
                        {"p90_in_hours", percentile_90_of(open_waits)}}},
                      {"wrong_promises", wrong_promises}});
        return about;
    }
};

class quality_tallies {
public:
    quality_tallies(const calendar& days, const report_scope& scope)
        : scope_(scope), days_(scope.last_day - scope.first_day + 1) {
        for (auto day = scope.first_day + 1; day <= scope.last_day; ++day) {
            midnights_.push_back(days.start_of(day));
        }
    }

    // Those that the reply counts in.
    std::array<quality_tally*, 5> of(const reply_measures& reply) {
        return {&whole_,
                &days_[std::upper_bound(midnights_.begin(), midnights_.end(), reply.at) - midnights_.begin()],
                &channels_[reply.channel], &teams_[reply.for_sales ? team::sales : team::front_desk],
                &people_[reply.user_id]};
    }

    json describe(store::connection& db) {
        const auto named = [](auto& tallies, auto name_of_key) {
            auto rows = json::array();
            for (auto& [key, tally] : tallies) {
                rows.push_back(tally.describe({{"name", name_of_key(key)}}));
            }
            return rows;
        };
        auto report = whole_.describe(report_heading(scope_));
        for (std::size_t index = 0; index < days_.size(); ++index) {
            report["days"].push_back(
                days_[index].describe({{"day", to_text(scope_.first_day + static_cast<int>(index))}}));
        }
        report["channels"] = named(channels_, std::identity());
        report["teams"] = named(teams_, std::identity());
        report["people"] = named(people_, [&](row_id id) { return store::load_user(db, id).name; });
        return report;
    }

private:
    const report_scope& scope_;
    std::vector<instant> midnights_;
    quality_tally whole_;
    std::vector<quality_tally> days_;
    std::map<std::string, quality_tally> channels_;
    std::map<team, quality_tally> teams_;
    std::map<row_id, quality_tally> people_;
};

}  // namespace

json quality_report(txn& tx, const report_scope& scope) {
    constexpr std::size_t max_listed = 200;
    quality_tallies tallies(tx.shop.calendar, scope);
    store::each_reply(tx.db, scope.filter, [&](const reply_measures& reply) {
        for (auto* tally : tallies.of(reply)) {
            tally->add(reply);
        }
    });
    auto flagged = json::array();
    for (const auto& [flag, reply] : store::flagged_replies(tx.db, scope.filter)) {
        for (auto* tally : tallies.of(reply)) {
            ++tally->wrong_promises;
        }
        if (flagged.size() < max_listed) {
            const auto sent = store::find_message(tx.db, flag.message_id).value();
            flagged.push_back({{"message_id", sent.id},
                               {"conversation_id", sent.conversation_id},
                               {"text", sent.text},
                               {"sent_at", sent.at},
                               {"cause", flag.cause},
                               {"note", flag.note},
                               {"flagged_by", store::load_user(tx.db, flag.user_id).name}});
        }
    }
    auto report = tallies.describe(tx.db);
    report["flagged"] = std::move(flagged);
    return report;
}

}  // namespace countersign
