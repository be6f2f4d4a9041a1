#include "admin/api/routes.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "admin/api/handlers.hpp"

namespace countersign::api {
namespace {

// A route that the document lacks appears in it bare, where a test finds it.
task<http::response> get_openapi(const call&) {
    auto document = parse_json(content_of(shipped_console(), "openapi.json"));
    for (const auto& one : routes()) {
        document["paths"][one.path][boost::to_lower_copy(std::string(one.method))]["x-access"] = one.allowed;
    }
    co_return http::json_response(document);
}

// Whether a draft or an escalation is for sales alone depends on it, so the rules check that themselves.
constexpr route table[] = {
    {"GET", "/openapi.json", access::anyone, get_openapi},
    {"GET", "/setup", access::anyone, get_setup},
    {"POST", "/setup", access::anyone, create_first_admin},
    {"POST", "/session", access::anyone, sign_in},
    {"GET", "/oidc/start", access::anyone, start_oidc},
    {"GET", "/oidc/callback", access::anyone, finish_oidc},
    {"GET", "/session", access::self, get_session},
    {"DELETE", "/session", access::self, sign_out},
    {"POST", "/account/password", access::self, change_own_password},
    {"POST", "/account/totp", access::self, begin_own_totp},
    {"PUT", "/account/totp", access::self, finish_own_totp},
    {"GET", "/policy", access::reader, get_policy},
    {"PUT", "/policy", access::admin, put_policy},
    {"GET", "/people", access::reader, list_people},
    {"POST", "/people", access::admin, create_person},
    {"PATCH", "/people/{name}", access::admin, change_person},
    {"GET", "/tokens", access::reader, list_tokens},
    {"POST", "/tokens", access::reader, create_token},
    {"DELETE", "/tokens/{id}", access::reader, delete_token},

    {"GET", "/status", access::reader, get_status},
    {"GET", "/events", access::reader, stream_events},
    {"GET", "/queues", access::reader, count_queues},
    {"GET", "/conversations", access::reader, list_conversations},
    {"GET", "/conversations/{id}", access::reader, get_conversation},
    {"POST", "/conversations/{id}/presence", access::staff, note_presence},
    {"POST", "/conversations/{id}/notes", access::staff, create_note},
    {"PUT", "/conversations/{id}/tags", access::staff, put_tags},
    {"POST", "/conversations/{id}/claim", access::staff, claim_conversation},
    {"POST", "/conversations/{id}/assign", access::staff, assign_to_person},
    {"POST", "/conversations/{id}/transfer", access::staff, transfer_to_team},
    {"POST", "/conversations/{id}/resolve", access::staff, resolve_conversation},
    {"POST", "/conversations/{id}/no-reply", access::staff, mark_no_reply_needed},
    {"POST", "/conversations/{id}/drafts", access::staff, create_draft},
    {"POST", "/conversations/{id}/redraft", access::staff, redraft_conversation},
    {"POST", "/conversations/{id}/media", access::staff, upload_media},
    {"POST", "/conversations/{id}/erase", access::admin, erase_conversation},
    {"GET", "/conversations/{id}/export", access::admin, export_conversation},
    {"PUT", "/conversations/{id}/hold", access::admin, put_hold},
    {"DELETE", "/conversations/{id}/hold", access::admin, delete_hold},
    {"GET", "/media/{id}", access::reader, get_media},
    {"POST", "/drafts/{id}/approve", access::staff, approve_draft},
    {"POST", "/drafts/{id}/reject", access::staff, reject_draft},
    {"POST", "/drafts/{id}/recall", access::staff, recall_draft},
    {"POST", "/drafts/{id}/open", access::staff, open_draft},
    {"POST", "/messages/{id}/intent", access::staff, correct_message},
    {"POST", "/messages/{id}/outcome", access::staff, settle_outcome},

    {"GET", "/rates", access::reader, list_rates},
    {"PUT", "/rates/{name}", access::sales, put_rate},
    {"DELETE", "/rates/{name}", access::sales, delete_rate},

    {"GET", "/kb/entries", access::reader, list_knowledge},
    {"GET", "/kb/answers", access::staff, list_answers},
    {"POST", "/kb/try", access::staff, try_question},
    {"GET", "/kb/check", access::reader, check_knowledge},
    {"GET", "/kb/review", access::reader, review_knowledge},
    {"POST", "/kb/confirm", access::admin, confirm_knowledge},
    {"GET", "/kb/proposals", access::reader, list_proposals},
    {"POST", "/kb/proposals", access::staff, create_proposal},
    {"DELETE", "/kb/proposals/{id}", access::admin, discard_proposal},
    {"POST", "/kb/proposals/{id}/accept", access::admin, accept_proposal},
    {"GET", "/files", access::reader, list_files},
    {"GET", "/files/content", access::reader, get_file},
    {"PUT", "/files/content", access::admin, put_file},
    {"DELETE", "/files/content", access::admin, delete_file},
    {"POST", "/files/upload", access::admin, upload_file},
    {"GET", "/runs", access::reader, list_runs},

    {"GET", "/channels", access::reader, list_channels},
    {"POST", "/channels/{name}/check", access::admin, check_channel},
    {"POST", "/channels/{name}/resume", access::admin, resume_sending},
    {"GET", "/channels/{name}/templates", access::staff, list_templates},
    {"GET", "/model", access::reader, get_model},
    {"GET", "/router", access::reader, get_router},
    {"GET", "/notifiers", access::admin, list_notifiers},

    {"GET", "/reports/quality", access::reader, get_report},
    {"GET", "/reports/escalations", access::reader, get_report},
    {"GET", "/reports/teaching", access::reader, get_report},
    {"GET", "/reports/usage", access::reader, get_report},
    {"GET", "/reports/digest", access::reader, get_report},
    {"PUT", "/messages/{id}/wrong-promise", access::staff, put_wrong_promise},
    {"DELETE", "/messages/{id}/wrong-promise", access::admin, delete_wrong_promise},
    {"POST", "/kb/faq", access::admin, create_faq},
    {"POST", "/jobs/copy", access::staff, start_copy},
    {"POST", "/jobs/summaries", access::reader, start_summaries},
    {"POST", "/jobs/wording", access::reader, start_wording_check},
    {"POST", "/jobs/wording/upload", access::reader, upload_for_wording_check},
    {"GET", "/jobs/{id}", access::reader, get_job},
    {"DELETE", "/jobs/{id}", access::reader, cancel_job},

    {"GET", "/audit", access::auditor, list_audit},
    {"GET", "/audit/state", access::auditor, get_audit_state},
    {"POST", "/audit/verify", access::auditor, verify_audit},
    {"GET", "/audit/export", access::auditor, export_audit},
    {"GET", "/messages/{id}/story", access::auditor, get_story},
};

// Why not, or empty.
std::string_view objection(access needed, const user& person) {
    switch (needed) {
        case access::anyone:
        case access::self:
        case access::reader: return "";
        case access::staff: return person.may_reply() ? "" : "An auditor can read, but cannot do this.";
        case access::sales:
            return person.may_answer_price() ? "" : "Only sales staff or an admin can do this.";
        case access::auditor:
            return person.role != role::operator_ ? "" : "Only an auditor or an admin can do this.";
        case access::admin: break;
    }
    return person.role == role::admin ? "" : "Only an admin can do this.";
}

}  // namespace

std::span<const route> routes() { return table; }

void require_access(const route& chosen, const actor& by) {
    if (const auto why_not = objection(chosen.allowed, by.person); !why_not.empty()) {
        refuse(refusal::forbidden, std::string(why_not));
    }
    if (by.proof.read_only && chosen.method != "GET" && chosen.allowed != access::self &&
        chosen.allowed != access::auditor) {
        refuse(refusal::forbidden, "This token is read-only.");
    }
}

}  // namespace countersign::api
