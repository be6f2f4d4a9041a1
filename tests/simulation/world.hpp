#pragma once

#include <deque>
#include <map>
#include <random>
#include <set>

#include "core/audit/signing_key.hpp"
#include "core/conversation/intake.hpp"
#include "core/sending/outbox.hpp"
#include "core/sending/pacer.hpp"
#include "core/store/connection.hpp"

// The real rules and the real schema, among customers, staff, a model and platforms that act at random.
namespace countersign::simulation {

struct broken_promise : std::runtime_error {
    broken_promise(int number, const std::string& how)
        : runtime_error("promise " + std::to_string(number) + ": " + how) {}
};

class world {
public:
    world(const shop& business, std::uint64_t seed);

    // One action, then every check. Gives the action's name. Throws broken_promise.
    std::string_view step();

    std::size_t deliveries() const { return delivered_.size(); }

private:
    // What a person saw when they approved, kept apart from the database.
    struct consent {
        std::string text;
        std::string recipient;
        bool recalled = false;
    };
    struct send_in_flight {
        row_id approval_id = 0;
        send_outcome outcome;
    };

    // customers.cpp
    void customer_writes();
    void customer_edits();
    void webhook_arrives();
    void model_answers();

    // staff.cpp
    void person_edits();
    void person_approves();
    void person_recalls();
    void person_rejects();
    void person_settles();
    void person_resolves();
    void admin_erases();

    // platform.cpp
    void sender_claims();
    void outcome_returns();
    void status_arrives();
    void reach_platform(const approved_message& sent, const std::string& channel);

    // world.cpp
    void clock_jumps();
    void server_crashes();
    void log_is_signed();
    void intruder_tampers();
    void check_promises();
    // False if it was refused, or the server crashed before the commit.
    bool transact(const std::function<bool(txn&)>& work);
    void restart();

    std::size_t roll(std::size_t sides) { return chance_() % sides; }
    template <class Items>
    auto& any_of(Items& items) {
        return *std::next(std::begin(items), static_cast<std::ptrdiff_t>(roll(std::size(items))));
    }
    // Mostly a recent one, which may be stale by now.
    std::optional<draft> some_draft(bool approved);

    const shop& business_;
    std::mt19937_64 chance_;
    store::connection db_{":memory:", store::access::write};
    instant now_{std::chrono::seconds(1'800'000'000)};
    hmac_sha256 duplicate_hash_{"simulation"};
    signing_key key_ = signing_key::generate();
    std::vector<actor> staff_;
    std::map<std::string, pacer> pacers_;
    std::vector<inbound_message> written_;
    std::set<std::string> acknowledged_;
    std::map<row_id, consent> consents_;  // by approval
    std::set<row_id> delivered_;
    std::vector<send_in_flight> in_flight_;
    std::vector<delivery_status> statuses_;
    std::int64_t changes_verified_ = -1;
};

// Each of these is in every price question, customer's amount and model's invention, and nowhere else.
constexpr std::string_view price_marker = "okapi";
constexpr std::string_view customers_amount = "4,321";
constexpr std::string_view invented_amount = "9,999";

}  // namespace countersign::simulation
