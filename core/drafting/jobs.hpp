#pragma once

#include "core/drafting/prompt.hpp"
#include "core/drafting/suggest.hpp"
#include "core/store/drafts.hpp"

// The drafter's decisions. Its calls to a model happen between these steps, outside any transaction.
namespace countersign {

struct job_input {
    // Open messages whose suggestion is missing or lost, and so needs a search.
    std::vector<message> to_search;
    drafting_context context;
    // False while sales has the conversation, or a person's draft is pending.
    bool model_allowed = false;
    bool afresh = false;
};

job_input read_job(txn& tx, const store::draft_job& job);

// Neither a price exchange, nor in a language whose amounts cannot be masked.
bool model_may_read(txn& tx, const message& earlier);

// The context alone, for showing to staff.
drafting_context read_context(txn& tx, const conversation& chat);

// What came of asking the chat model.
struct generation {
    std::string run;  // "answered", "cached", "declined", or why there is no answer
    std::string text;
    std::vector<source> sources;
    std::vector<finding> findings;
    bool high_risk = false;
    std::vector<row_id> answers;
    std::int64_t elapsed_ms = 0;

    bool usable() const { return !text.empty() && findings.empty(); }
    bool objected() const { return !findings.empty() || run == "declined"; }
};

// Applies the word and figure checks to `made.text`, then trims it to length and adds its notices.
void check_generation(const shop& business, const audience& reader, const drafting_context& context,
                      generation& made);

struct job_result {
    std::map<row_id, search_outcome> searched;  // by message; the fallback when there is a generation
    std::optional<generation> generated;
};

// Gives the draft left pending, which a late answer may replace. Does nothing if a newer job has come.
std::optional<row_id> finish_job(txn& tx, const store::draft_job& job, const job_result& outcome);

// Replaces the fallback, unless a person has opened or edited it or the conversation has moved on.
void offer_late_answer(txn& tx, row_id fallback_id, const generation& made);

// Conversations whose prepared draft cites a source that no longer holds. It only reads.
std::vector<row_id> conversations_with_stale_drafts(txn& tx);
void redo_if_stale(txn& tx, row_id conversation_id);

}  // namespace countersign
