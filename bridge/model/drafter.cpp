#include "bridge/model/drafter.hpp"

#include <spdlog/spdlog.h>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>

#include "bridge/model/embedder.hpp"
#include "core/alerts/alerts.hpp"
#include "core/base/crash_record.hpp"
#include "core/privacy/erasure.hpp"

namespace countersign {
namespace {

// Above what the token bucket lets wait on a model, so that other jobs always find room.
constexpr std::size_t max_jobs_at_once = 256;
constexpr std::chrono::seconds late_answer_limit(60);
constexpr std::size_t max_cached = 2000;

bytes cache_key(const shop& business, const drafting_context& context, const prompt& turns,
                std::span<const source> sources) {
    return sha256({fold_to_words(context.question_text()), context.chat.channel, "\n",
                   business.knowledge->version(), turns.front().content, sources_to_text(sources)});
}

void add_sources(std::vector<source>& sources, std::vector<search_hit> hits) {
    for (auto& [found, score] : hits) {
        if (score >= least_useful_score &&
            std::none_of(sources.begin(), sources.end(),
                         [&](const source& one) { return one.ref == found.ref; })) {
            sources.push_back(std::move(found));
        }
    }
}

}  // namespace

// Shared by a job and its call to the model, which may outlive the job's deadline.
struct drafter::model_call {
    std::shared_ptr<const shop> business;
    audience reader;
    drafting_context context;
    instant started;
    asio::steady_timer job_waits;
    bool afresh = false;
    row_id job_id = 0;
    generation made;
    bool finished = false;
    model_use used{.requests = 1};
    std::optional<row_id> fallback_id;  // set once the job has gone on without the answer
};

task<std::chrono::milliseconds> drafter::step() {
    if (const auto erased_at =
            co_await office_.read([](txn& tx) { return store::chore_done_at(tx.db, erasure_chore); });
        std::exchange(last_erasure_, erased_at) != erased_at) {
        cache_.clear();
    }
    for (const auto& job : co_await office_.read(
             [](txn& tx) { return store::oldest_draft_jobs(tx.db, 2 * max_jobs_at_once); })) {
        if (busy_conversations_.size() < max_jobs_at_once &&
            busy_conversations_.insert(job.conversation_id).second) {
            spawn(executor(), work_on(job), "drafter");
        }
    }
    co_return until_woken;
}

task<> drafter::work_on(store::draft_job job) {
    // If drafting fails, the second try settles the job with no draft, which hands it to a person.
    for (const bool first_try : {true, false}) {
        try {
            co_await (first_try && !keeps_crashing(stored_work::draft_job, job.id)
                          ? draft(job)
                          : office_.write([&](txn& tx) { finish_job(tx, job, {}); }));
            break;
        } catch (const std::exception& error) {
            spdlog::error("drafting for conversation {} failed: {}", job.conversation_id,
                          typeid(error).name());
        }
        co_await sleep_for(storage_retry);
    }
    busy_conversations_.erase(job.conversation_id);
    wake();
}

std::shared_ptr<drafter::model_call> drafter::begin_call(const job_input& input, instant started) {
    const auto business = office_.current_shop();
    return std::make_shared<model_call>(business, business->audience_of(input.context.chat.channel, started),
                                        input.context, started, asio::steady_timer(executor(), deadline_),
                                        input.afresh);
}

task<job_result> drafter::try_out(job_input input) {
    co_return co_await asio::co_spawn(executor(), work_out(input, begin_call(input, current_time())),
                                      asio::use_awaitable);
}

task<job_result> drafter::work_out(const job_input& input, std::shared_ptr<model_call> call) {
    const auto& business = call->business;
    const auto& reader = call->reader;
    const auto started = call->started;
    job_result outcome;
    bool needs_model = false;
    std::map<row_id, std::vector<float>> similarities;
    for (const auto& asked : input.to_search) {
        const bool for_model =
            input.model_allowed && asked.intent == intent::other && asked.team != team::sales;
        if (const auto time_left = started + deadline_ / 2 - current_time();
            for_model && time_left.count() > 0) {
            similarities[asked.id] = co_await similarities_to(*business, models_, asked.text, time_left);
        }
        const crash_blame in_hand(stored_work::draft_job, call->job_id);
        const search_request request{asked.text, asked.language, reader, similarities[asked.id]};
        auto& searched = outcome.searched[asked.id] = suggest_approved(*business, asked.intent, request);
        if ((searched.best == prospect::nothing || input.afresh) && for_model) {
            searched = suggest_passage(*business, request);
            needs_model = business->has_chat_model;
        }
    }
    if (needs_model) {
        for (const auto& asked : call->context.questions) {
            const crash_blame in_hand(stored_work::draft_job, call->job_id);
            add_sources(call->made.sources, business->knowledge->search({asked.text, asked.language, reader,
                                                                         similarities[asked.id]}));
            call->made.answers.push_back(asked.id);
        }
        spawn(executor(), ask_model(call), "drafter");
        co_await call->job_waits.async_wait(asio::as_tuple(asio::use_awaitable));
        outcome.generated =
            call->finished ? call->made
                           : generation{.run = "timeout", .elapsed_ms = (current_time() - started).count()};
    }
    co_return outcome;
}

task<> drafter::draft(const store::draft_job& job) {
    const auto started = current_time();
    const auto input = co_await office_.read([&](txn& tx) {
        const crash_blame in_hand(stored_work::draft_job, job.id);
        return store::is_draft_job_current(tx.db, job.id) ? read_job(tx, job) : job_input();
    });
    const auto call = begin_call(input, started);
    call->job_id = job.id;
    const auto outcome = co_await work_out(input, call);
    const bool gave_up = outcome.generated && !call->finished;
    const auto fallback_id = co_await office_.write([&](txn& tx) {
        const crash_blame in_hand(stored_work::draft_job, job.id);
        return finish_job(tx, job, outcome);
    });
    if (gave_up && fallback_id && call->finished) {
        co_await office_.write([&](txn& tx) { offer_late_answer(tx, *fallback_id, call->made); });
    } else if (gave_up) {
        call->fallback_id = fallback_id;
    }
}

task<> drafter::ask_model(std::shared_ptr<model_call> call) {
    co_await generate(*call);
    auto& made = call->made;
    made.elapsed_ms = (current_time() - call->started).count();
    call->finished = true;
    call->job_waits.expires_at({});
    if (call->fallback_id) {
        made.run = made.usable() ? "late" : made.run;
        co_await office_.write([&](txn& tx) { offer_late_answer(tx, *call->fallback_id, made); });
    }
    call->used.cached = made.run == "cached" ? 1 : 0;
    call->used.timeouts = made.elapsed_ms >= deadline_.count() ? 1 : 0;
    co_await office_.write([&](txn& tx) {
        store::add_model_use(tx.db, call->started,
                             call->context.chat.id == 0 ? model_purpose::trial : model_purpose::reply,
                             call->context.chat.channel, call->used);
    });
    if (made.text.empty() || made.run == "cached") {
        co_return;
    }
    if (const auto drift = style_.observe(*call->business->style, made.text,
                                          has_finding(made.findings, finding_kind::banned_word))) {
        co_await office_.write(
            [&](txn& tx) { raise_alert(tx, alert_group::admin, alert_kind::style_drift, *drift); });
    }
}

task<> drafter::generate(model_call& call) {
    const auto& business = *call.business;
    auto& made = call.made;
    const auto turns = [&] {
        const crash_blame in_hand(stored_work::draft_job, call.job_id);
        return drafting_prompt(business, call.reader, call.context, made.sources);
    }();
    const auto key = cache_key(business, call.context, turns, made.sources);
    const auto time_left = [&] {
        return call.started + std::max<std::chrono::milliseconds>(late_answer_limit, deadline_) -
               current_time();
    };
    const auto fail = [&](const model_fault& fault) {
        spdlog::warn("the model gave no draft: {}", fault.cause);
        made = {.run = "fault: " + fault.cause};
    };

    const auto cached = call.context.is_personal() || call.afresh ? cache_.end() : cache_.find(key);
    const bool from_cache = cached != cache_.end();
    const auto answer = from_cache ? model_result<std::string>(boost::system::in_place_value, cached->second)
                                   : co_await models_.chat(turns, time_left(), call.used);
    if (!answer) {
        co_return fail(answer.error());
    }
    if (hands_over(*answer)) {
        made = {.run = "declined"};
        co_return;
    }
    made.run = from_cache ? "cached" : "answered";
    made.text = *answer;
    check_generation(business, call.reader, call.context, made);
    if (made.usable() && made.high_risk && !from_cache) {
        const auto verdict = co_await models_.chat(promise_check_prompt(business, made.text, made.sources),
                                                   time_left(), call.used);
        if (!verdict) {
            co_return fail(verdict.error());
        }
        if (promise_check_objects(*verdict)) {
            made.findings.push_back({finding_kind::promise, made.text});
        }
    }
    if (made.usable() && !call.context.is_personal()) {
        if (cache_.size() == max_cached) {
            cache_.erase(cache_.begin());
        }
        cache_[key] = *answer;
    }
}

}  // namespace countersign
