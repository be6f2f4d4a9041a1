#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/guard/findings.hpp"
#include "core/sending/allowance.hpp"

namespace countersign {

// Older open messages wait for the draft after this one, so a flood from one customer costs no more each.
constexpr std::int64_t questions_per_draft = 20;

// Leaves the conversation to the drafter, which searches again and may ask a model.
void request_draft(txn& tx, row_id conversation_id, bool afresh = false);

inline bool is_courtesy(draft_origin origin) {
    return origin == draft_origin::holding || origin == draft_origin::greeting;
}
draft courtesy_draft(const shop& business, const conversation& chat, draft_origin origin);

// The source as it now stands. A person who has vouched for its entry has checked it, and has made a
// starter's text the shop's own.
std::optional<source> confirmed_source(txn& tx, const conversation& chat, std::string_view ref);

// Keeps a draft that failed its checks, for review. It is never pending, and never another's parent.
void record_blocked(txn& tx, draft blocked, const std::vector<finding>& findings);

// Brings the pending draft in line with the open messages, offering `courtesy` if nothing answers them.
// A person's draft is never touched.
void redraft(txn& tx, const conversation& chat, std::optional<draft_origin> courtesy = std::nullopt);

// A person's text replaces the pending draft and aims at every open message. `inserted` names knowledge that
// may support its figures.
result<draft> write_draft(txn& tx, const actor& by, row_id conversation_id, const std::string& text,
                          json extras = json::object(), const std::vector<std::string>& inserted = {});

// What the draft answered goes to a person.
result<draft> reject_draft(txn& tx, const actor& by, row_id draft_id, const std::string& reason);

result<void> may_discard(const actor& by, const draft& pending);
void withdraw_draft(txn& tx, const draft& pending, const actor* by = nullptr);

// Stores and audits a new pending draft in place of `previous`.
draft place_draft(txn& tx, draft next, const std::optional<draft>& previous, const actor* author = nullptr);

// The draft, its parent, and so on.
std::vector<draft> lineage_of(store::connection& db, draft last);
// The nearest of them that no person wrote.
std::optional<draft> prepared_ancestor(store::connection& db, const draft& last);

result<draft> require_draft(txn& tx, row_id id);
problem no_longer_pending(const draft& decided);

// Why this text cannot go to this customer now, whoever approves it.
result<void> check_sendable(txn& tx, const conversation& chat, const draft& proposed,
                            send_stage stage = send_stage::approval);

}  // namespace countersign
