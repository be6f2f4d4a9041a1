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

    void add(const quality_tally& more) {
        replies += more.replies;
        prepared += more.prepared;
        untouched += more.untouched;
        length += more.length;
        changed += more.changed;
        wrong_promises += more.wrong_promises;
        waits.insert(waits.end(), more.waits.begin(), more.waits.end());
        open_waits.insert(open_waits.end(), more.open_waits.begin(), more.open_waits.end());
    }

    json describe(json about) {
        const auto always = spread_of(waits);
        const auto in_hours = spread_of(open_waits);
        about.update({{"replies", replies},
                      {"drafts_approved", prepared},
                      {"first_pass_rate", share(untouched, prepared)},
                      {"edit_ratio", share(changed, length)},
                      {"first_response_seconds",
                       {{"median", always.median},
                        {"p90", always.percentile_90},
                        {"median_in_hours", in_hours.median},
                        {"p90_in_hours", in_hours.percentile_90}}},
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

    // Its day's and its author's. The other groups are sums of authors.
    std::array<quality_tally*, 2> of(const reply_measures& reply) {
        const auto author_of = [](const reply_measures& one) {
            return std::tie(one.user_id, one.for_sales, one.channel);
        };
        if (authors_.empty() || author_of(authors_.back().first) != author_of(reply)) {
            authors_.emplace_back(reply, quality_tally());
        }
        return {&days_[std::upper_bound(midnights_.begin(), midnights_.end(), reply.at) - midnights_.begin()],
                &authors_.back().second};
    }

    json describe(store::connection& db) {
        const auto named = [](auto tallies, auto name_of_key) {
            auto rows = json::array();
            for (auto& [key, tally] : tallies) {
                rows.push_back(tally.describe({{"name", name_of_key(key)}}));
            }
            return rows;
        };
        auto report = grouped_by([](const reply_measures&) { return 0; })[0].describe(report_heading(scope_));
        for (std::size_t index = 0; index < days_.size(); ++index) {
            report["days"].push_back(
                days_[index].describe({{"day", to_text(scope_.first_day + static_cast<int>(index))}}));
        }
        report["channels"] =
            named(grouped_by([](const reply_measures& by) { return by.channel; }), std::identity());
        report["teams"] = named(grouped_by([](const reply_measures& by) {
                                    return by.for_sales ? team::sales : team::front_desk;
                                }),
                                std::identity());
        report["people"] = named(grouped_by([](const reply_measures& by) { return by.user_id; }),
                                 [&](row_id id) { return store::load_user(db, id).name; });
        return report;
    }

private:
    template <class KeyOf, class Key = std::invoke_result_t<KeyOf, const reply_measures&>>
    std::map<Key, quality_tally> grouped_by(KeyOf key_of) const {
        std::map<Key, quality_tally> groups;
        for (const auto& [first_reply, tally] : authors_) {
            groups[key_of(first_reply)].add(tally);
        }
        return groups;
    }

    const report_scope& scope_;
    std::vector<instant> midnights_;
    std::vector<quality_tally> days_;
    std::vector<std::pair<reply_measures, quality_tally>> authors_;  // one for each run of replies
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
