#pragma once

#include "admin/api/call.hpp"

namespace countersign::api {

// conversations.cpp
handler get_status, list_conversations, get_conversation, resolve_conversation, mark_no_reply_needed,
    assign_conversation, erase_conversation, settle_outcome;

// channels.cpp
handler list_channels, resume_sending, list_templates;

// media.cpp
handler get_media, upload_media;

// drafts.cpp
handler create_draft, approve_draft, reject_draft, recall_draft, open_draft;

// knowledge.cpp
handler list_knowledge, check_knowledge, review_knowledge, confirm_knowledge, list_runs;

// rates.cpp
handler list_rates, put_rate, delete_rate;

// routing.cpp
handler correct_message, get_router, list_notifiers;

// sessions.cpp
handler sign_in, sign_out, get_session, create_token;

// Who a request's token or cookie belongs to.
task<actor> identify(const http::request& asked, context& shared);

}  // namespace countersign::api
