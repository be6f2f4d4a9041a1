#include "core/alerts/alerts.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string/replace.hpp>

#include "core/rates/rates.hpp"
#include "core/store/conversations.hpp"
#include "core/store/escalations.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t quoted_characters = 160;

instant window_warning(txn& tx, row_id conversation_id) {
    return store::find_conversation(tx.db, conversation_id).value().window_ends_at -
           tx.shop.warn_before_window;
}

void remind(txn& tx, escalation waiting) {
    const auto warning = window_warning(tx, waiting.conversation_id);
    const bool window_closing = warning <= tx.now && tx.now < warning + tx.shop.warn_before_window;
    if (!window_closing && !tx.shop.calendar.open_since(tx.now)) {
        const auto opening = tx.shop.calendar.next_open(tx.now);
        waiting.remind_at = warning > tx.now ? std::min(opening, warning) : opening;
    } else {
        alert_team(tx, waiting, window_closing ? alert_kind::window_closing : alert_kind::reminder);
        waiting.remind_at = warning > tx.now ? std::optional(warning) : std::nullopt;
    }
    store::update_escalation(tx.db, waiting);
}

void alert_stale_rates(txn& tx) {
    const std::string chore = "stale_rates";
    const auto opened = tx.shop.calendar.open_since(tx.now);
    if (!opened || store::chore_done_at(tx.db, chore) >= opened) {
        return;
    }
    store::mark_chore_done(tx.db, chore, tx.now);
    std::vector<std::string> stale;
    for (const auto& shown : store::current_rates(tx.db)) {
        if (!is_fresh(tx, shown)) {
            stale.push_back(shown.name);
        }
    }
    if (!stale.empty()) {
        raise_alert(tx, alert_group::sales, alert_kind::stale_rates,
                    fmt::format("These rates are out of date, so rate questions get no draft: {}",
                                fmt::join(stale, ", ")));
    }
}

}  // namespace

void raise_alert(txn& tx, alert_group group, alert_kind kind, const std::string& text,
                 std::optional<row_id> conversation_id) {
    const auto& targets = tx.shop.alert_targets;
    const auto listens = [&](const auto& target) {
        return target.second == group || (target.second == alert_group::all && group != alert_group::audit);
    };
    const bool to_everyone =
        group == alert_group::admin && std::none_of(targets.begin(), targets.end(), listens);
    for (const auto& target : targets) {
        if ((to_everyone && target.second != alert_group::audit) || listens(target)) {
            store::add_alert(tx.db, {0, target.first, kind, conversation_id, text, tx.now});
            tx.queued_work = true;
        }
    }
}

void alert_team(txn& tx, const escalation& active, alert_kind kind) {
    const auto* status = kind == alert_kind::reminder
                             ? "Still unclaimed. "
                             : (kind == alert_kind::window_closing ? "The reply window closes soon. " : "");
    const bool for_sales = active.team == team::sales;
    raise_alert(tx, for_sales ? alert_group::sales : alert_group::front_desk, kind,
                fmt::format("{}{}: {}", status, for_sales ? "Sales" : "Front desk", active.reason),
                active.conversation_id);
}

std::optional<instant> first_reminder(txn& tx, row_id conversation_id) {
    if (tx.shop.alert_targets.empty()) {
        return std::nullopt;
    }
    const auto warning = window_warning(tx, conversation_id);
    const instant usual = tx.now + tx.shop.remind_after;
    return warning > tx.now ? std::min(usual, warning) : usual;
}

void raise_due_alerts(txn& tx) {
    for (const auto& waiting : store::escalations_to_remind(tx.db, tx.now)) {
        remind(tx, waiting);
    }
    alert_stale_rates(tx);
}

std::string make_inert(std::string_view text, std::size_t max_characters) {
    static const RE2 breaks(R"([\s\p{Z}\x{85}]+)");
    static const RE2 invisible(R"(\p{Cc}|\p{Cf})");
    static const RE2 host_dot(R"([.。．｡]([A-Za-z])|\.(\pL|\d{1,3}\.))");
    static const RE2 command(R"((^| )/)");
    auto inert = to_valid_utf8(first_characters(text, max_characters * 2));
    RE2::GlobalReplace(&inert, breaks, " ");
    RE2::GlobalReplace(&inert, invisible, "");
    RE2::GlobalReplace(&inert, host_dot, R"([.]\1\2)");
    RE2::GlobalReplace(&inert, command, R"(\1／)");
    for (const auto& [live, safe] : {std::pair("<", "＜"), {">", "＞"}, {"@", "＠"}, {"://", "[:]//"}}) {
        boost::replace_all(inert, live, safe);
    }
    return count_characters(inert) > max_characters ? first_characters(inert, max_characters - 1) + "…"
                                                    : inert;
}

std::vector<alert_text> read_alerts(txn& tx, const std::string& target, std::int64_t limit,
                                    const std::string& public_url) {
    std::vector<alert_text> texts;
    for (auto& queued : store::oldest_alerts(tx.db, target, limit)) {
        auto& text = texts.emplace_back(std::move(queued), public_url + "/");
        text.link += text.queued.kind == alert_kind::digest
                         ? "#/digest"
                         : (text.queued.kind == alert_kind::first_pass_falling ? "#/reports" : "");
        if (const auto id = text.queued.conversation_id) {
            text.link += fmt::format("#/conversations/{}", *id);
            const auto open = store::open_questions(tx.db, *id, 10);
            const auto asked = std::find_if(open.rbegin(), open.rend(),
                                            [](const question& one) { return is_price(one.intent); });
            if (!open.empty()) {
                text.customer_words = make_inert(
                    store::find_message(tx.db, (asked == open.rend() ? open.back() : *asked).message_id)
                        .value()
                        .text,
                    quoted_characters);
            }
        }
    }
    return texts;
}

}  // namespace countersign
