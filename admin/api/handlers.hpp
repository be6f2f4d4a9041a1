#pragma once

#include "admin/api/call.hpp"

namespace countersign::api {

// audit.cpp
handler list_audit, get_audit_state, verify_audit, export_audit, get_story;

// channels.cpp
handler list_channels, check_channel, resume_sending, list_templates;

// conversations.cpp
handler get_conversation, resolve_conversation, mark_no_reply_needed, claim_conversation, assign_to_person,
    transfer_to_team, redraft_conversation, put_tags, create_note, settle_outcome;

// drafts.cpp
handler create_draft, approve_draft, reject_draft, recall_draft, open_draft;

// files.cpp
handler list_files, get_file, put_file, upload_file, delete_file, list_proposals, create_proposal,
    discard_proposal, accept_proposal, create_faq;

// health.cpp
handler get_router, get_model, list_notifiers;

// inbox.cpp
handler get_status, count_queues, list_conversations, stream_events, note_presence;

// jobs.cpp
handler start_copy, start_summaries, start_wording_check, upload_for_wording_check, get_job, cancel_job;

// knowledge.cpp
handler list_knowledge, list_answers, try_question, check_knowledge, review_knowledge, confirm_knowledge,
    list_runs, correct_message;

// media.cpp
handler get_media, upload_media;

// people.cpp
handler list_people, create_person, change_person, change_own_password, begin_own_totp, finish_own_totp,
    get_policy, put_policy, list_tokens, create_token, delete_token;

// privacy.cpp
handler export_conversation, erase_conversation, put_hold, delete_hold;

// rates.cpp
handler list_rates, put_rate, delete_rate;

// reports.cpp
handler get_report, put_wrong_promise, delete_wrong_promise;

// sessions.cpp
handler get_setup, create_first_admin, sign_in, sign_out, get_session, start_oidc, finish_oidc;

// Who a request's token or cookie belongs to. Unless `before_totp`, refuses a sign-in that must set that up.
task<actor> identify(const http::request& asked, context& shared, bool before_totp);
// Counts as a guess.
task<bool> is_password_of(const call& made, std::string name, std::string password);
task<std::string> hash_of_new_password(const call& made);

}  // namespace countersign::api
