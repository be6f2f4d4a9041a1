#pragma once

#include "core/base/json.hpp"
#include "core/drafting/jobs.hpp"

// What a first message would get, worked out by the code that serves customers, with nothing stored.
namespace countersign {

class trial {
public:
    trial(const shop& business, const std::string& channel, const std::string& question, instant now);

    // What to give the drafter, if a model would be asked.
    std::optional<job_input> job() const;
    json describe(txn& tx, const job_result& drafted) const;

private:
    conversation chat_;
    message asked_;
    search_outcome searched_;
};

}  // namespace countersign
