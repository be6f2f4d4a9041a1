#include "admin/api/handlers.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/alerts.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

constexpr std::chrono::hours job_life(1);
constexpr std::size_t max_jobs_kept = 50;
constexpr std::ptrdiff_t max_running_per_person = 3;

json view_of_job(row_id id, const writing_job& job) {
    auto view = job.progress->current();
    view["id"] = id;
    return view;
}

bool is_running(const writing_job& job) { return job.progress->is_running(); }

// Results can quote a customer, so an erasure ends them.
task<> forget_old_jobs(const call& made) {
    const auto erased_at =
        co_await made.office().read([](txn& tx) { return store::chore_done_at(tx.db, erasure_chore); });
    auto& jobs = made.shared.jobs;
    auto surplus = std::ssize(jobs) - static_cast<std::ptrdiff_t>(max_jobs_kept);
    std::erase_if(jobs, [&](const auto& known) {
        const auto& job = known.second;
        const bool ends =
            (job.progress->quotes_customers && job.progress->started_at <= erased_at) ||
            (!is_running(job) && (surplus-- > 0 || current_time() - job.progress->started_at > job_life));
        job.progress->cancelled = job.progress->cancelled || ends;
        return ends;
    });
}

task<> run_job(std::shared_ptr<writing_progress> progress, context& shared,
               std::function<task<>(const writing_desk&)> work) {
    const writing_desk own{shared.office, shared.models, *progress};
    co_await own.see_through(work(own));
}

task<http::response> start_job(const call& made, std::function<task<>(const writing_desk&)> work) {
    co_await forget_old_jobs(made);
    auto& jobs = made.shared.jobs;
    if (std::count_if(jobs.begin(), jobs.end(), [&](const auto& known) {
            return known.second.owner == made.by.person.id && is_running(known.second);
        }) >= max_running_per_person) {
        refuse(refusal::too_many_requests, "You have three jobs running. Wait for one, or cancel it.");
    }
    const auto id = ++made.shared.last_job_id;
    const auto& job = jobs[id] = {made.by.person.id, std::make_shared<writing_progress>()};
    spawn(made.shared.drafting.executor(), run_job(job.progress, made.shared, std::move(work)), "writing");
    co_return http::json_response(view_of_job(id, job), 202);
}

task<writing_job> own_job(const call& made) {
    co_await forget_old_jobs(made);
    const auto found = made.shared.jobs.find(made.id());
    if (found == made.shared.jobs.end() || found->second.owner != made.by.person.id) {
        refuse(refusal::not_found,
               "You have no such job. Results are kept for an hour, and not across a restart.");
    }
    co_return found->second;
}

task<report_scope> scope_in_body(const call& made, int usual_days) {
    const report_request asked{made.optional_text("from"), made.optional_text("until"),
                               made.optional_text("channel")};
    co_return co_await made.office().read([&](txn& tx) { return scope_of(tx, asked, usual_days).value(); });
}

task<http::response> check_wording_of(const call& made, document_text text, std::string channel) {
    check_wording_request(text.text).value();
    co_await made.office().read([&](txn& tx) { return scope_of(tx, {.channel = channel}, 1).value(); });
    co_return co_await start_job(
        made, [text = std::move(text), channel = std::move(channel)](const writing_desk& own) {
            return own.check_text(text, channel);
        });
}

}  // namespace

task<http::response> start_copy(const call& made) {
    const copy_request wanted{named<copy_kind>("kind", made.text("kind")), made.text("brief"),
                              made.optional_id("count").value_or(copy_request().count),
                              made.optional_text("channel"), made.optional_text("notes")};
    check_copy_request(*made.office().current_shop(), wanted).value();
    return start_job(made, [wanted](const writing_desk& own) { return own.write_copy(wanted); });
}

task<http::response> start_summaries(const call& made) {
    const auto scope = co_await scope_in_body(made, 1);
    require_chat_model(*made.office().current_shop()).value();
    co_return co_await start_job(made,
                                 [scope](const writing_desk& own) { return own.summarise_digest(scope); });
}

task<http::response> start_wording_check(const call& made) {
    if (made.body.contains("text")) {
        co_return co_await check_wording_of(made, {made.text("text")}, made.optional_text("channel"));
    }
    const auto scope = co_await scope_in_body(made, 30);
    co_return co_await start_job(made, [scope](const writing_desk& own) { return own.check_sent(scope); });
}

task<http::response> upload_for_wording_check(const call& made) {
    document_text text;
    co_await made.office().compute([&] {
        try {
            text = text_in_file({"The file", made.request.body});
        } catch (const input_error& fault) {
            refuse(refusal::unacceptable, fault.what());
        }
    });
    co_return co_await check_wording_of(made, std::move(text),
                                        std::string(made.request.parameter("channel")));
}

task<http::response> get_job(const call& made) {
    co_return http::json_response(view_of_job(made.id(), co_await own_job(made)));
}

task<http::response> cancel_job(const call& made) {
    (co_await own_job(made)).progress->cancelled = true;
    co_return done();
}

}  // namespace countersign::api
