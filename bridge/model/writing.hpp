#pragma once

#include <atomic>

#include "bridge/desk.hpp"
#include "bridge/model/client.hpp"
#include "core/reports/reports.hpp"
#include "core/writing/copy.hpp"
#include "core/writing/wording.hpp"

// The owner's longer chores. Their model calls always give way to customers' drafts, and none can send.
namespace countersign {

// What has come of one so far. Safe to use from several threads.
class writing_progress {
public:
    // Called after each change, on the working thread.
    std::function<void(const json&)> on_change;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> quotes_customers = false;
    const instant started_at = current_time();

    void update(const json& members);
    void add_note(const std::string& sentence);
    void append(const std::string& list, const json& items);
    json current() const;
    bool is_running() const;

private:
    mutable std::mutex mutex_;
    json state_{{"state", "running"},
                {"done", 0},
                {"total", 0},
                {"note", nullptr},
                {"text", nullptr},
                {"variants", json::array()},
                {"blocked", json::array()},
                {"summaries", json::array()},
                {"findings", json::array()}};
};

// For the model client's thread.
struct writing_desk {
    desk& office;
    model_client& models;
    writing_progress& progress;

    // Runs one of those below, and says how it ended.
    task<> see_through(task<> work) const;

    task<> write_copy(copy_request wanted) const;
    task<> summarise_digest(report_scope scope) const;
    task<> check_text(document_text read, std::string channel) const;
    task<> check_sent(report_scope scope) const;

private:
    task<std::string> ask(model_purpose purpose, prompt turns) const;
    // Calls `report` with each passage's number and the model's remarks. `done` is the work before it.
    task<> proofread(std::vector<std::string> passages, std::size_t done,
                     std::function<void(std::size_t, std::vector<wording_finding>)> report) const;
};

// Refuses a text that is empty or too long to check.
result<void> check_wording_request(const std::string& text);

}  // namespace countersign
