#include "core/sending/allowance.hpp"

#include "core/drafting/extras.hpp"
#include "core/store/conversations.hpp"
#include "core/store/outbox.hpp"

namespace countersign {

// How the two windows combine is not documented, so their quotas are never added up.
allowance allowance_for(txn& tx, const conversation& chat, send_stage stage) {
    const auto* rules = tx.shop.rules_of(chat.channel);
    if (!rules || !rules->replies_per_window) {
        return {chat.window_ends_at};
    }
    const auto within = [&](instant opened_at, instant ends_at, std::int64_t quota) {
        const auto used = ends_at > tx.now
                              ? store::count_replies(tx.db, chat.id, opened_at, stage == send_stage::approval)
                              : quota;
        return allowance{ends_at, std::max<std::int64_t>(0, quota - used)};
    };
    const auto usual = within(chat.window_opened_at, chat.window_ends_at, *rules->replies_per_window);
    const auto brief = within(chat.brief_window_opened_at, chat.brief_window_opened_at + rules->brief_window,
                              rules->replies_per_brief_window);
    return usual.replies_left > 0 || brief.ends_at <= tx.now ? usual : brief;
}

std::string why_not_allowed(txn& tx, const conversation& chat, const draft& proposed, send_stage stage) {
    if (chat.opted_out == opt_out::everything) {
        return "The customer has asked not to be messaged. That lasts until they write again.";
    }
    if (const auto extras = parse_json(proposed.extras.empty() ? "{}" : proposed.extras);
        extras.contains("template")) {
        return why_template_is_unusable(tx, chat, extras["template"]);
    }
    const auto [ends_at, replies_left] = allowance_for(tx, chat, stage);
    if (ends_at <= tx.now) {
        return "The platform's reply window has closed. It reopens when the customer writes again; on "
               "WhatsApp, a template can go meanwhile.";
    }
    return replies_left == 0
               ? "The replies that the platform allows are used up. The customer's next message renews them."
               : "";
}

void close_window(txn& tx, const conversation& chat, instant as_of) {
    if (auto closed = chat; std::max(chat.window_opened_at, chat.brief_window_opened_at) <= as_of) {
        closed.window_ends_at = std::min(chat.window_ends_at, tx.now);
        closed.brief_window_opened_at = {};
        store::update_conversation(tx.db, chat, closed);
    }
}

}  // namespace countersign
