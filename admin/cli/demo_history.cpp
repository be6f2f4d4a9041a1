#include <random>

#include "admin/cli/commands.hpp"
#include "admin/cli/opened_shop.hpp"
#include "admin/server/knowledge_review.hpp"
#include "core/accounts/credentials.hpp"
#include "core/accounts/people.hpp"
#include "core/approval/approve.hpp"
#include "core/conversation/intake.hpp"
#include "core/conversation/ownership.hpp"
#include "core/drafting/drafts.hpp"
#include "core/rates/rates.hpp"
#include "core/reports/measures.hpp"
#include "core/sending/outbox.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/webhooks.hpp"
#include "core/text/unicode.hpp"

namespace countersign::cli {
namespace {

struct exchange {
    std::string_view question;
    std::string_view reply;  // empty to approve the draft as it is
};

constexpr exchange exchanges[] = {
    {"What time do you open?"},
    {"Where is your shop?"},
    {"Can I pay by card?"},
    {"Aapki dukaan kahan hai?"},
    {"क्या आपके गहने हॉलमार्क वाले हैं?"},
    {"gold rate today?"},
    {"What time do you open?"},
    {"Are you open on Sunday?",
     "We are closed on Sundays, and open Monday to Saturday, 10:30 am to 8:30 pm."},
    {"How long does delivery take?",
     "It usually reaches you within the week. We will message you when it leaves."},
    {"Do you make nose pins for children?",
     "Yes, we make small nose pins for children. Please bring the child for a fitting."},
    {"do you have children's nose pins",
     "Yes, we make small nose pins for children. Please bring the child for a fitting."},
    {"Can I rent a bridal set for a wedding?", "We do not rent sets, but you are welcome to try them on."},
    {"How much is the lotus bangle?", "The lotus bangle is ₹48,500 today."},
    {"Any discount on making charges?", "We can talk about that at the counter."},
    {"My earring came back bent, I am very disappointed",
     "We are sorry. Please bring it in and we will put it right."},
    {"你们的地址在哪里？"},
    {"这个手镯多少钱？", "这款手镯今天是 ₹48,500。"},
    {"可以定做婚戒吗", "可以定做，欢迎到店选款。"}};

// Goes through the same rules as live traffic, on a clock of its own. No platform is called.
class history_player {
public:
    explicit history_player(txn& tx)
        : tx_(tx),
          duplicate_hash_(as_text(store::duplicate_key(tx.db))),
          sales_(staff("Sample sales", true)),
          desk_(staff("Sample desk", false)) {}

    void play_day(cctz::civil_day day) {
        tx_.now = tx_.shop.calendar.at(day, std::chrono::hours(9));
        for (int count = 14 + roll(8); count > 0; --count) {
            tx_.now += std::chrono::minutes(5 + roll(25));
            if (const auto rates = store::current_rates(tx_.db);
                rates.empty() || !is_fresh(tx_, rates.front())) {
                set_rate(
                    tx_, sales_,
                    {.name = "gold_22k", .value = fmt::format("7,{}", 200 + roll(9) * 10), .unit = "INR/g"},
                    false)
                    .value();
            }
            play(exchanges[roll(std::size(exchanges))]);
        }
    }

    void flag_last_sales_reply() {
        flag_wrong_promise(tx_, sales_, last_sales_reply_, promise_cause::staff,
                           "Sample: quoted from last month's list.")
            .value();
    }

private:
    int roll(std::size_t sides) { return static_cast<int>(chance_() % sides); }

    actor staff(const std::string& name, bool in_sales) {
        const auto person =
            countersign::add_user(
                tx_.db, tx_.now,
                {.name = name, .role = role::operator_, .in_sales = in_sales, .in_front_desk = !in_sales}, "",
                {"demo"})
                .value();
        const auto secret =
            issue_credential(tx_.db, tx_.now, person, {.kind = credential_kind::sign_in, .issued_by = "demo"},
                             std::chrono::seconds(1))
                .value();
        return authenticate(tx_.db, tx_.now, credential_kind::sign_in, secret, std::chrono::hours(1)).value();
    }

    conversation arrive(std::string_view question) {
        ++customers_;
        const bool on_wechat = is_han(first_character(question));
        // The phone numbers are in a range kept for fiction.
        const inbound_message content{
            .channel = on_wechat ? "wechat" : "whatsapp",
            .phone = on_wechat ? "" : fmt::format("1{}55501{:02}", 200 + customers_ / 100, customers_ % 100),
            .user_id = on_wechat ? fmt::format("oSampleCustomer{}", customers_) : "",
            .name = fmt::format("Sample customer {}", customers_),
            .unique_id = std::to_string(customers_),
            .kind = message_kind::words,
            .type = "text",
            .text = std::string(question),
            .sent_at = tx_.now,
            .opens = opening::window};
        take_in(tx_, read_message(content, tx_.shop, duplicate_hash_, tx_.now));
        store::count_received(tx_.db, 1);
        return store::find_customer(
                   tx_.db, {.channel = content.channel, .phone = content.phone, .user_id = content.user_id})
            .value();
    }

    void play(const exchange& scripted) {
        const auto chat = arrive(scripted.question);
        const auto seen = store::list_messages(tx_.db, chat.id, INT64_MAX, 1).back().id;
        const auto active = store::active_escalation(tx_.db, chat.id, tx_.now);
        const auto& by = (active && active->team == team::sales) || roll(4) == 0 ? sales_ : desk_;
        if (active) {
            tx_.now += std::chrono::seconds(20 + roll(400));
            assign_conversation(tx_, by, chat.id, "").value();
        }
        if (active && active->reason == "unknown" && roll(3) == 0) {
            record_blocked(tx_,
                           {.conversation_id = chat.id,
                            .origin = draft_origin::model,
                            .text = "Sample of a blocked draft: those start at ₹2,000.",
                            .answers = {seen}},
                           {{finding_kind::price, "₹2,000"}});
        }
        tx_.now += std::chrono::seconds(15 + roll(300));
        auto pending = store::pending_draft(tx_.db, chat.id);
        if (!scripted.reply.empty() || !pending || pending->answers.empty() ||
            !check_sendable(tx_, chat, *pending)) {
            pending =
                write_draft(tx_, by, chat.id,
                            scripted.reply.empty() ? "Thank you for asking. Do come by, and we will help."
                                                   : std::string(scripted.reply))
                    .value();
        }
        const auto queued = approve(tx_, by, pending->id, seen, true).value();
        last_sales_reply_ = pending->text.find("₹48") != std::string::npos || last_sales_reply_ == 0
                                ? queued.message_id
                                : last_sales_reply_;
        tx_.now = queued.due_at;
        pacer pace(*tx_.shop.rules_of(chat.channel));
        for (const auto& claimed : claim_sends(tx_, chat.channel, 1, pace).messages) {
            record_outcome(tx_, claimed.approval_id(), {send_verdict::accepted});
            if (!chat.phone.empty()) {
                apply_status(tx_, {"sample" + claimed.reference(), claimed.reference(), send_state::read});
            }
        }
    }

    txn& tx_;
    hmac_sha256 duplicate_hash_;
    actor sales_;
    actor desk_;
    std::minstd_rand chance_{7};  // NOLINT(cert-msc32-c,cert-msc51-cpp): every demo shows the same week
    int customers_ = 0;
    row_id last_sales_reply_ = 0;
};

}  // namespace

void add_sample_week(const folder& home) {
    opened_shop opened(home);
    opened.office.write_now([&](txn& tx) {
        const auto now = tx.now;
        const auto today = tx.shop.calendar.day_of(now);
        tx.now = tx.shop.calendar.start_of(today - 7);
        // In the demo they are the shop's true answers, so they need no second look.
        for (const auto& item : opened.loaded.books->faq()) {
            confirm_entry(tx, *opened.loaded.books, item.entry->id, "Sample desk").value();
        }
        history_player player(tx);
        for (auto day = today - 7; day < today; ++day) {
            player.play_day(day);
        }
        player.flag_last_sales_reply();
        tx.now = now;
    });
}

}  // namespace countersign::cli
