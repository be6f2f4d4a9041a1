#pragma once

#include <set>

#include "bridge/desk.hpp"
#include "bridge/model/client.hpp"
#include "bridge/worker.hpp"
#include "core/drafting/jobs.hpp"
#include "core/drafting/runs.hpp"

namespace countersign {

// Works through the draft jobs: searches again, asks the model if there is one, and keeps to the deadline.
class drafter : public worker {
public:
    drafter(const asio::any_io_executor& executor, desk& office, model_client& models,
            std::chrono::milliseconds deadline)
        : worker(executor), office_(office), models_(models), deadline_(deadline) {}

    // Works a job out as usual, but stores nothing. From any thread.
    task<job_result> try_out(job_input input);

private:
    struct model_call;

    task<std::chrono::milliseconds> step() override;
    task<> work_on(store::draft_job job);
    task<> draft(const store::draft_job& job);
    std::shared_ptr<model_call> begin_call(const job_input& input, instant started);
    task<job_result> work_out(const job_input& input, std::shared_ptr<model_call> call);
    task<> ask_model(std::shared_ptr<model_call> call);
    task<> generate(model_call& call);

    desk& office_;
    model_client& models_;
    std::chrono::milliseconds deadline_;
    std::set<row_id> busy_conversations_;
    std::map<bytes, std::string> cache_;  // by a digest, so its first entry is a random one to evict
    style_watch style_;
    std::optional<instant> last_erasure_;  // an answer can echo its question
};

}  // namespace countersign
