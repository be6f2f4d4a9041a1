#include "tests/simulation/world.hpp"

#include "core/accounts/credentials.hpp"
#include "core/accounts/people.hpp"
#include "core/audit/verify.hpp"
#include "core/store/drafts.hpp"

namespace countersign::simulation {

world::world(const shop& business, std::uint64_t seed) : business_(business), chance_(seed) {
    for (const user& wanted : {user{.name = "admin", .role = role::admin},
                               {.name = "sales", .role = role::operator_, .in_sales = true},
                               {.name = "desk", .role = role::operator_},
                               {.name = "auditor", .role = role::auditor}}) {
        const auto person = add_user(db_, now_, wanted, "", {"simulation"}).value();
        const auto secret = issue_token(db_, now_, person, {}, usual_token_days).value();
        staff_.push_back(authenticate(db_, now_, credential_kind::token, secret, {}).value());
    }
    restart();
}

std::string_view world::step() {
    struct action {
        std::string_view name;
        int weight;
        void (world::*act)();
    };
    static constexpr action actions[] = {
        {"writes", 10, &world::customer_writes},    {"edits a message", 2, &world::customer_edits},
        {"webhook", 18, &world::webhook_arrives},   {"model", 6, &world::model_answers},
        {"edits a draft", 5, &world::person_edits}, {"approves", 15, &world::person_approves},
        {"resolves", 3, &world::person_resolves},   {"recalls", 3, &world::person_recalls},
        {"rejects", 2, &world::person_rejects},     {"settles", 2, &world::person_settles},
        {"erases", 1, &world::admin_erases},        {"claims", 12, &world::sender_claims},
        {"outcome", 6, &world::outcome_returns},    {"status", 5, &world::status_arrives},
        {"clock", 5, &world::clock_jumps},          {"crash", 2, &world::server_crashes},
        {"signs", 1, &world::log_is_signed},        {"tampers", 2, &world::intruder_tampers}};
    const auto* chosen = std::begin(actions);
    for (auto left = static_cast<int>(roll(100)); (left -= chosen->weight) >= 0;) {
        ++chosen;
    }
    now_ += std::chrono::milliseconds(roll(1500));
    (this->*chosen->act)();
    check_promises();
    return chosen->name;
}

bool world::transact(const std::function<bool(txn&)>& work) {
    const bool crashes = roll(40) == 0;
    txn tx{db_, business_, now_};
    bool keep = false;
    db_.run("BEGIN");
    try {
        keep = work(tx) && !crashes;
    } catch (const problem_error&) {
        keep = false;
    }
    db_.run(keep ? "COMMIT" : "ROLLBACK");
    if (crashes) {
        restart();
    }
    return keep;
}

void world::restart() {
    in_flight_.clear();
    pacers_.clear();
    for (const auto& [name, rules] : business_.channels) {
        pacers_.emplace(name, pacer(rules));
    }
    txn tx{db_, business_, now_};
    recover_sends(tx);
}

void world::server_crashes() { restart(); }

void world::clock_jumps() {
    constexpr std::array seconds{5, 5, 30, 60, 400, 400, 400, 400, 400, 400, -20, -20, -400, 90'000};
    now_ += std::chrono::seconds(any_of(seconds));
}

void world::log_is_signed() {
    transact([&](txn& tx) { return append_checkpoint(tx.db, tx.now, key_).seq > 0; });
}

std::optional<draft> world::some_draft(bool approved) {
    const auto ids =
        approved
            ? db_.all<row_id>("SELECT draft_id FROM approvals ORDER BY id DESC LIMIT 2")
            : db_.all<row_id>("SELECT id FROM drafts WHERE state = 'pending' OR ? ORDER BY id DESC LIMIT 8",
                              roll(4) == 0);
    return ids.empty() ? std::nullopt : store::find_draft(db_, any_of(ids));
}

// Each change is undone afterwards.
void world::intruder_tampers() {
    static constexpr std::array changes{
        "UPDATE audit SET entry = replace(entry, '\"at\":\"20', '\"at\":\"21') WHERE seq = (SELECT max(seq) "
        "FROM audit WHERE entry LIKE '%user_added%')",
        "DELETE FROM audit WHERE seq = (SELECT max(seq) FROM audit)",
        "UPDATE messages SET text = text || '!' WHERE id = (SELECT max(id) FROM messages WHERE direction = "
        "'in')",
        "UPDATE approvals SET phone = '15559999' WHERE id IN (SELECT approval_id FROM outbox WHERE state = "
        "'queued')",
        "UPDATE drafts SET text = 'forged' WHERE id IN (SELECT draft_id FROM approvals a JOIN outbox o ON "
        "a.id = o.approval_id WHERE o.state = 'queued')"};
    db_.run("BEGIN");
    for (const auto* unguard : {"DROP TRIGGER audit_never_changes", "DROP TRIGGER audit_never_shrinks",
                                "DROP TRIGGER drafts_never_change"}) {
        db_.run(unguard);
    }
    db_.run("PRAGMA defer_foreign_keys = ON");
    const auto* change = any_of(changes);
    if (db_.run(change) > 0) {
        if (verify_database(db_, {}).fault.empty()) {
            throw broken_promise(5, std::string("this went unnoticed: ") + change);
        }
        txn tx{db_, business_, now_ + std::chrono::minutes(10)};
        for (const auto& [name, rules] : business_.channels) {
            pacer pace(rules);
            for (const auto& sent : claim_sends(tx, name, 100, pace).messages) {
                if (sent.text() != consents_.at(sent.approval_id()).text || sent.phone() == "15559999") {
                    throw broken_promise(1, "a message that was changed after its approval was sent");
                }
            }
        }
    }
    db_.run("ROLLBACK");
}

// Promises 1 and 4, and what the model sees, are checked where a message leaves.
void world::check_promises() {
    if (const auto changes = db_.one<std::int64_t>("SELECT total_changes()").value();
        std::exchange(changes_verified_, changes) == changes) {
        return;
    }
    if (db_.one<row_id>("SELECT id FROM drafts WHERE state <> 'blocked' AND instr(text, ?)",
                        std::string(invented_amount))) {
        throw broken_promise(2, "a model's price is in a draft that is not blocked");
    }
    if (db_.one<std::size_t>("SELECT count(*) FROM messages WHERE direction = 'in'") !=
        acknowledged_.size()) {
        throw broken_promise(3, "the messages stored are not those acknowledged, once each");
    }
    if (const auto fault = verify_database(db_, {}).fault; !fault.empty()) {
        throw broken_promise(5, "honest use does not verify: " + fault);
    }
}

}  // namespace countersign::simulation
