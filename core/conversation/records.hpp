#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/accounts/records.hpp"
#include "core/base/crypto.hpp"
#include "core/base/time.hpp"
#include "core/routing/intent.hpp"

// The store fills these structs by position, so a new member needs a column in its query.
namespace countersign {

// What a message is to routing, whatever the platform calls it. An echo was sent from the business's
// phone app; history is from before, or from a chat that another responder owns.
BOOST_DEFINE_ENUM_CLASS(message_kind, words, attachment, order, gesture, event, unreadable, echo, history)
// What a customer has asked not to get.
BOOST_DEFINE_ENUM_CLASS(opt_out, none, marketing, everything)
// What became of a message afterwards.
BOOST_DEFINE_ENUM_CLASS(message_fate, stands, replaced, revoked, erased)
// The forms in which one message can come, least first. In the first two, only its edit or revoke has come.
BOOST_DEFINE_ENUM_CLASS(sighting, replaced, revoked, history_placeholder, history, placeholder,
                        history_and_placeholder, live)
BOOST_DEFINE_ENUM_CLASS(direction, in, out)
BOOST_DEFINE_ENUM_CLASS(draft_origin, faq, passage, follow_up, rate, model, holding, greeting, person)
BOOST_DEFINE_ENUM_CLASS(draft_state, pending, replaced, rejected, approved, blocked)
BOOST_DEFINE_ENUM_CLASS(send_state, queued, sending, recalled, unknown, sent, failed, delivered, read)

// What a platform's refusal says about more than that one message.
BOOST_DEFINE_ENUM_CLASS(consequence, none, closes_window, stops_marketing, pauses_channel)

// The scope of a channel's conversation with the platform itself: notices, and bodies with no sender.
inline const std::string platform_scope = "platform";
// What is left of a conversation that another has taken in, and of an erased customer.
inline const std::string merged_scope = "merged";
inline const std::string erased_scope = "erased";

struct conversation {
    row_id id = 0;
    std::string channel;
    // Empty for a customer we can answer; otherwise names a group, another number, or the platform itself.
    std::string scope;
    std::string phone;
    std::string user_id;
    std::string name;
    std::string language;
    instant window_ends_at;
    instant updated_at;
    std::string topic;  // what the follow-up questions are about
    std::string slots;  // JSON: what they have gathered
    std::int64_t follow_ups = 0;
    instant window_opened_at;  // replies since then count against the platform's quota
    instant brief_window_opened_at;
    opt_out opted_out = opt_out::none;
    instant opt_out_chosen_at;
    instant echoed_at;  // when staff last answered from the phone app
    instant heard_at;   // when the customer last wrote or tapped

    bool replyable() const { return scope.empty(); }
    const std::string& customer_id() const {
        if (phone.empty()) {
            return user_id.empty() ? scope : user_id;
        }
        return phone;
    }
};

// Approved or retrieved wording that answers a message.
struct suggestion {
    std::string ref;   // names its source; empty if there is none
    std::string text;  // set when it is not that source's whole text
};

struct message {
    row_id id = 0;
    row_id conversation_id = 0;
    countersign::direction direction = direction::in;
    message_kind kind = message_kind::words;
    std::string type;
    std::string text;
    std::string detail;  // the platform's own form, for anything more than plain text
    bytes salt;
    instant at;
    countersign::intent intent = intent::none;
    std::string language;
    bool grievance = false;
    suggestion answer;
    std::optional<countersign::team> team;
    bool open = false;  // still waits for an answer
    std::string platform_id;
    std::optional<row_id> about_id;  // the message that it quotes, edits, revokes or reacts to
    std::string context;             // what else staff should know, such as the ad that it came from
    message_fate fate = message_fate::stands;
    std::string supersedes;  // the platform id that an edit or a revoke names
};

// The part of an open message that decides what to draft.
struct question {
    row_id message_id = 0;
    countersign::intent intent = intent::other;
    std::string language;
    bool grievance = false;
    suggestion answer;
    std::optional<countersign::team> team;

    // Neither wording nor a person has been found for it yet.
    bool unassigned() const { return answer.ref.empty() && !team; }
};

struct draft {
    row_id id = 0;
    row_id conversation_id = 0;
    std::optional<row_id> parent_id;
    draft_origin origin = draft_origin::person;
    std::string text;
    bytes salt;
    std::optional<row_id> author_id;
    std::vector<row_id> answers;
    bool answers_price = false;
    std::string sources = "[]";  // JSON: what the text was taken from, as it then stood
    draft_state state = draft_state::pending;
    instant created_at;
    std::string rejection;  // the reason that a person gave
    bool high_risk = false;
    std::string findings = "[]";  // JSON: why it was blocked
    std::string run;              // how drafting went, when a model was asked
    std::int64_t elapsed_ms = 0;
    std::optional<row_id> replaced_by;
    std::optional<instant> opened_at;
    // JSON: the template or the file that goes with the text, and whether a model wrote any of it.
    std::string extras;

    // All that an approval covers.
    std::string content() const { return extras.empty() ? text : text + '\0' + extras; }
};

struct escalation {
    row_id id = 0;
    row_id conversation_id = 0;
    countersign::team team = team::front_desk;
    std::string reason;
    std::optional<row_id> assignee_id;
    instant opened_at;
    std::optional<instant> claimed_at;
    std::optional<instant> first_reply_at;
    // Unset while a customer waits. Once answered it lies in the future, and resolving sets it to now.
    std::optional<instant> ends_at;
    std::optional<instant> remind_at;  // when to raise it again if nobody has claimed it
};

struct approval {
    row_id id = 0;
    row_id draft_id = 0;
    row_id user_id = 0;
    row_id credential_id = 0;
    std::string phone;  // the recipient as approved
    std::string recipient_user_id;
    bytes digest;
    bool for_sales = false;
    instant at;
    row_id audit_seq = 0;
};

struct outbox_entry {
    row_id approval_id = 0;
    row_id message_id = 0;
    row_id conversation_id = 0;
    std::string channel;
    std::string reference;
    send_state state = send_state::queued;
    instant due_at;
    std::int64_t attempts = 0;
    std::optional<std::string> platform_id;
    std::string cause;
    bool settled_by_person = false;  // the platform's word still overrides theirs
    std::int64_t retries = 0;        // attempts that sent nothing, those during a pause aside

    // Travels with the send and comes back in its statuses.
    std::string attempt_reference() const { return reference + '.' + std::to_string(attempts); }
};

constexpr std::size_t salt_bytes = 16;

// What the audit log holds in place of personal data. Without the salt it reveals nothing.
inline bytes salted_digest(const bytes& salt, std::string_view text) {
    // With a salt of any length, the start of a text could be moved into it unnoticed.
    return salt.size() == salt_bytes ? sha256({as_text(salt), text}) : bytes();
}

inline bytes new_salt() { return random_bytes(salt_bytes); }

}  // namespace countersign
