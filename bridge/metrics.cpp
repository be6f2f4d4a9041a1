#include "bridge/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "core/store/alerts.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"
#include "core/store/reports.hpp"
#include "core/store/webhooks.hpp"
#include "core/store/worklist.hpp"

namespace countersign {
namespace {

prometheus::Histogram::BucketBoundaries latency_buckets() {
    return {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 300};
}

template <class Builder>
auto& family_in(prometheus::Registry& registry, Builder builder, const std::string& name,
                const std::string& help) {
    return builder.Name("countersign_" + name).Help(help).Register(registry);
}

void add_stored_figures(prometheus::Registry& registry, txn& tx) {
    const auto gauge = [&](const std::string& name, const std::string& help, const prometheus::Labels& labels,
                           auto value) {
        family_in(registry, prometheus::BuildGauge(), name, help).Add(labels).Set(static_cast<double>(value));
    };
    const auto total = [&](const std::string& name, const std::string& help, std::int64_t value) {
        family_in(registry, prometheus::BuildCounter(), name + "_total", help)
            .Add({})
            .Increment(static_cast<double>(value));
    };
    const auto intake = store::count_intake(tx.db);
    total("messages_received", "Customer messages stored.", intake.received);
    gauge("backlog", "Acknowledged work not yet routed and drafted.", {}, intake.backlog);
    for_each_name<store::queue>([&](store::queue one, std::string_view name) {
        if (one != store::queue::mine && one != store::queue::all) {
            gauge("conversations", "Conversations in each queue.", {{"queue", std::string(name)}},
                  store::count_queue(tx.db, one, 0));
        }
    });
    gauge("oldest_draft_seconds", "How long the oldest pending draft has waited.", {},
          std::chrono::duration<double>(tx.now - store::oldest_pending_draft_at(tx.db).value_or(tx.now))
              .count());
    const auto unsent = store::unfinished_sends(tx.db);
    for (const auto& [name, rules] : tx.shop.channels) {
        gauge("sends_waiting", "Approved messages queued or in flight.", {{"channel", name}},
              std::ranges::count(unsent, name, &outbox_entry::channel));
        gauge("channel_paused", "1 while an account fault stops sending.", {{"channel", name}},
              store::find_pause(tx.db, name).has_value());
    }
    for (const auto& [name, group] : tx.shop.alert_targets) {
        gauge("alerts_waiting", "Staff alerts not yet delivered.", {{"target", name}},
              store::count_alerts(tx.db, name));
    }
    const auto used = store::sum_model_use(tx.db, {instant(), instant::max()}, std::nullopt);
    total("model_calls", "Calls to the chat model.", used.calls);
    total("model_timeouts", "Drafts that the model did not give in time.", used.timeouts);
    total("model_failures", "Model calls that gave no answer.", used.failures);
}

}  // namespace

struct metrics::counted {
    prometheus::Registry registry;
    prometheus::Family<prometheus::Counter>& answers =
        family_in(registry, prometheus::BuildCounter(), "http_requests_total", "Requests answered.");
    prometheus::Family<prometheus::Histogram>& answer_times = family_in(
        registry, prometheus::BuildHistogram(), "http_request_seconds", "From a request to its answer.");
    prometheus::Family<prometheus::Counter>& sends =
        family_in(registry, prometheus::BuildCounter(), "sends_total", "Calls to a send API, by outcome.");
    prometheus::Histogram& routing = family_in(registry, prometheus::BuildHistogram(), "routing_seconds",
                                               "From storing a webhook to having routed it.")
                                         .Add({}, latency_buckets());
};

metrics::metrics() : counted_(std::make_unique<counted>()) {}

metrics::~metrics() = default;

std::function<void(int, std::chrono::duration<double>)> metrics::observer_of(const std::string& listener) {
    std::map<int, prometheus::Counter*> by_class;
    for (const int first_digit : {2, 3, 4, 5}) {
        by_class[first_digit] =
            &counted_->answers.Add({{"listener", listener}, {"status", std::to_string(first_digit) + "xx"}});
    }
    return [by_class, &times = counted_->answer_times.Add({{"listener", listener}}, latency_buckets())](
               int status, std::chrono::duration<double> taken) {
        by_class.at(status / 100)->Increment();
        times.Observe(taken.count());
    };
}

void metrics::note_routed(std::chrono::duration<double> since_stored) {
    counted_->routing.Observe(since_stored.count());
}

void metrics::note_send(const std::string& channel, send_verdict verdict) {
    counted_->sends.Add({{"channel", channel}, {"outcome", std::string(name_of(verdict))}}).Increment();
}

std::string metrics::to_text(txn& tx) const {
    prometheus::Registry stored;
    add_stored_figures(stored, tx);
    const prometheus::TextSerializer text;
    return text.Serialize(counted_->registry.Collect()) + text.Serialize(stored.Collect());
}

}  // namespace countersign
