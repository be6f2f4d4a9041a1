#include "core/audit/cross_check.hpp"

#include <fmt/format.h>

#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/outbox.hpp"
#include "core/store/rates.hpp"

namespace countersign {
namespace {

const std::string other_text = "was for another text than the one now stored";

bool is_blank(const message& stored) {
    return stored.fate == message_fate::erased && stored.salt.empty() && stored.text.empty();
}

bool is_blank(const draft& stored) {
    return stored.salt.empty() && stored.content().empty() && stored.rejection.empty();
}

bool has_ended_credentials(store::connection& db, const entry_view& entry) {
    const auto details = entry.has(R"("ended":[)") ? entry.details() : json();
    return std::ranges::all_of(elements(details, "ended"), [&](const json& id) {
        const auto stored = store::find_credential(db, id.is_number_integer() ? id.get<row_id>() : 0);
        return stored && to_iso(stored->ends_at) <= entry.at();
    });
}

std::string approval_mismatch(store::connection& db, const approval& given, const entry_view& entry) {
    if (entry.kind_name() != "approved" || entry.number(R"("draft":)") != given.draft_id ||
        entry.user() != given.user_id || entry.credential() != given.credential_id ||
        entry.at() != to_iso(given.at) || entry.has(R"("for_sales":true)") != given.for_sales) {
        return "is not the one that the log records";
    }
    const auto approved = store::find_draft(db, given.draft_id);
    const auto queued = store::outbox_of_approval(db, given.id);
    const auto shown = queued ? store::find_message(db, queued->message_id) : std::nullopt;
    if (!approved || !shown || approved->state != draft_state::approved ||
        shown->id != entry.number(R"("message":)") || shown->direction != direction::out ||
        shown->at != given.at || shown->conversation_id != approved->conversation_id ||
        queued->conversation_id != approved->conversation_id) {
        return "has lost its draft or its message";
    }
    if (entry.detail(R"("digest":")") != to_hex(given.digest) || shown->text != approved->text ||
        !shown->salt.empty() || is_blank(*approved) != is_blank(*shown)) {
        return other_text;
    }
    if (is_blank(*approved)) {
        return given.phone.empty() && given.recipient_user_id.empty() ? ""
                                                                      : "was erased, but has a recipient";
    }
    if (salted_digest(approved->salt, approved->content()) != given.digest) {
        return other_text;
    }
    return entry.detail(R"("recipient":")") == to_hex(recipient_digest(*approved, queued->channel, given))
               ? ""
               : "was for another recipient than the one now stored";
}

}  // namespace

std::string fault_in_approval(store::connection& db, const approval& given) {
    const auto row = store::find_audit_entry(db, given.audit_seq).value_or(store::audit_row());
    const auto mismatch = approval_mismatch(db, given, entry_view(row.entry));
    return mismatch.empty() ? ""
                            : fmt::format("entry {}: approval {} {}", given.audit_seq, given.id, mismatch);
}

std::string cross_check::take(const store::audit_row& row, const entry_view& entry) {
    if (!entry.conversation() && !has_ended_credentials(db_, entry)) {
        return "a sign-in or token that it ended is stored with a later end";
    }
    switch (entry.kind().value_or(audit_kind::checkpoint)) {
        case audit_kind::message_received: return check_message(entry, direction::in);
        case audit_kind::sent_outside: return check_message(entry, direction::out);
        case audit_kind::draft_prepared:
        case audit_kind::draft_written:
        case audit_kind::draft_blocked: return check_draft(entry);
        case audit_kind::draft_rejected: return check_rejection(entry);
        case audit_kind::approved: return check_approval(row.seq, entry);
        case audit_kind::send_attempted: ++logged_.attempts; return check_send(entry, send_state::sending);
        case audit_kind::recalled: return check_send(entry, send_state::recalled);
        case audit_kind::send_outcome:
        case audit_kind::status_received:
        case audit_kind::outcome_settled:
            return check_send(entry, from_name<send_state>(entry.detail(R"("state":")")));
        case audit_kind::erased: return check_erasure(entry.details());
        case audit_kind::conversations_merged: return follow_merge(entry);
        case audit_kind::rate_set: return check_rate(entry);
        case audit_kind::signed_in:
        case audit_kind::token_issued: return check_credential(entry.details());
        case audit_kind::user_added:
        case audit_kind::user_changed:
            people_[entry.number(R"("user":)")] = {
                .name = text_member(entry.details(), "name"),
                .role = from_name<role>(entry.detail(R"("role":")")).value_or(role::auditor),
                .in_sales = entry.has(R"("sales":true)"),
                .in_front_desk = entry.has(R"("front_desk":true)"),
                .disabled = entry.has(R"("disabled":true)")};
            return {};
        default: return {};
    }
}

void cross_check::note_place(row_id conversation_id, const entry_view& entry) {
    if (entry.conversation() != conversation_id) {
        moved_[entry.conversation().value_or(0)].insert(conversation_id);
    }
}

std::string cross_check::follow_merge(const entry_view& entry) {
    if (const auto merged = moved_.extract(entry.number(R"("merged":)"))) {
        for (const auto conversation_id : merged.mapped()) {
            note_place(conversation_id, entry);
        }
    }
    return {};
}

std::string cross_check::check_message(const entry_view& entry, direction way) {
    ++logged_.messages;
    const auto stored = store::find_message(db_, entry.number(R"("message":)"));
    if (!stored || stored->direction != way ||
        stored->at.time_since_epoch().count() != entry.number(R"("sent":)")) {
        return "its message is gone, or has another time";
    }
    note_place(stored->conversation_id, entry);
    return is_blank(*stored) ||
                   to_hex(salted_digest(stored->salt, stored->text)) == entry.detail(R"("digest":")")
               ? ""
               : other_text;
}

std::string cross_check::check_draft(const entry_view& entry) {
    ++logged_.drafts;
    const auto stored = store::find_draft(db_, entry.number(R"("draft":)"));
    if (!stored || name_of(stored->origin) != entry.detail(R"("origin":")") ||
        stored->parent_id.value_or(0) != entry.number(R"("parent":)") ||
        (stored->state == draft_state::blocked) != (entry.kind_name() == "draft_blocked") ||
        to_iso(stored->created_at) != entry.at() ||
        stored->author_id.value_or(0) != entry.user().value_or(entry.number(R"("author":)"))) {
        return "its draft is gone, or has another origin, author or time";
    }
    note_place(stored->conversation_id, entry);
    if (is_blank(*stored)) {
        return {};
    }
    if (to_hex(salted_digest(stored->salt, stored->content())) != entry.detail(R"("digest":")")) {
        return other_text;
    }
    return basis_digest(*stored) == entry.detail(R"("basis":")")
               ? ""
               : "its draft had other sources, questions or findings than those now stored";
}

std::string cross_check::check_rejection(const entry_view& entry) {
    ++logged_.rejections;
    const auto stored = store::find_draft(db_, entry.number(R"("draft":)"));
    const bool intact = stored && stored->state == draft_state::rejected &&
                        (is_blank(*stored) || to_hex(salted_digest(stored->salt, stored->rejection)) ==
                                                  entry.detail(R"("reason_digest":")"));
    return intact ? "" : other_text;
}

std::string cross_check::check_approval(row_id seq, const entry_view& entry) {
    ++logged_.approvals;
    ++logged_.messages;
    const auto given = store::approval_of_draft(db_, entry.number(R"("draft":)"));
    if (!given || given->audit_seq != seq) {
        return "its approval is gone";
    }
    if (const auto mismatch = approval_mismatch(db_, *given, entry); !mismatch.empty()) {
        return fmt::format("approval {} {}", given->id, mismatch);
    }
    const auto person = people_.find(given->user_id);
    const auto proof = store::find_credential(db_, given->credential_id);
    if (person == people_.end() ||
        !(given->for_sales ? person->second.may_answer_price() : person->second.may_reply()) || !proof ||
        proof->user_id != given->user_id || proof->read_only) {
        return fmt::format("approval {} is by someone who was not entitled at that time", given->id);
    }
    return check_send(entry, send_state::queued);
}

std::string cross_check::check_send(const entry_view& entry, std::optional<send_state> state) {
    const auto stored = store::outbox_of_message(db_, entry.number(R"("message":)"));
    if (!stored || !state) {
        return "its message has no approval";
    }
    if (const auto known = under_way_.find(stored->message_id);
        entry.kind() == audit_kind::send_attempted &&
        (known == under_way_.end() ? stored->state : known->second) != send_state::queued) {
        return "its message was sent, though the log does not have it as queued";
    }
    if (stored->state == state) {
        under_way_.erase(stored->message_id);
    } else {
        under_way_[stored->message_id] = *state;
    }
    return {};
}

std::string cross_check::check_erasure(const json& details) {
    const auto all_blank = [&](std::string_view key, auto find) {
        logged_.blanks += std::ssize(elements(details, key));
        return std::all_of(elements(details, key).begin(), elements(details, key).end(), [&](const json& id) {
            const auto stored = find(db_, id.is_number_integer() ? id.get<row_id>() : 0);
            return stored && is_blank(*stored);
        });
    };
    return all_blank("messages", store::find_message) && all_blank("drafts", store::find_draft)
               ? ""
               : "what it erased is not blank";
}

std::string cross_check::check_rate(const entry_view& entry) {
    ++logged_.rates;
    const auto details = entry.details();
    const auto stored = store::find_rate(db_, entry.number(R"("rate":)"));
    const bool intact = stored && member(details, "name") == stored->name &&
                        member(details, "value") == stored->value &&
                        member(details, "unit") == stored->unit && entry.user() == stored->set_by &&
                        entry.at() == to_iso(stored->set_at);
    return intact ? "" : "set another rate than the one now stored";
}

std::string cross_check::check_credential(const json& details) {
    ++logged_.credentials;
    const auto stored =
        store::find_credential(db_, parse_integer(text_member(details, "credential")).value_or(0));
    const bool intact = stored && member(details, "user") == stored->user_id &&
                        member(details, "type") == name_of(stored->kind) &&
                        member(details, "read_only") == stored->read_only &&
                        to_iso(stored->ends_at) <= text_member(details, "ends_at");
    return intact ? "" : "issued another credential than the one now stored";
}

std::string cross_check::finish() const {
    if (const auto stray = store::outbound_message_without_approval(db_)) {
        return fmt::format("message {}: outgoing, but has no approval", *stray);
    }
    if (!moved_.empty()) {
        return fmt::format(
            "conversation {}: some of it is stored under another conversation, but no merge is recorded",
            moved_.begin()->first);
    }
    if (!under_way_.empty()) {
        return fmt::format("message {}: the log leaves it {}, but it is stored otherwise",
                           under_way_.begin()->first, name_of(under_way_.begin()->second));
    }
    const auto people = store::list_users(db_);
    for (const auto& person : people) {
        const auto logged = people_.find(person.id);
        if (logged == people_.end() || logged->second.name != person.name ||
            logged->second.rights() != person.rights() || people.size() != people_.size()) {
            return fmt::format(
                "person {}: they, their rights or the list of people are not as the log has them", person.id);
        }
    }
    const auto stored = store::count_rows(db_);
    if (stored.blanks != logged_.blanks) {
        return fmt::format("{} texts are gone, but no erasure is recorded for them",
                           stored.blanks - logged_.blanks);
    }
    using counts = store::row_counts;
    for (const auto& [name, count] : {std::pair("approvals", &counts::approvals),
                                      {"messages", &counts::messages},
                                      {"drafts", &counts::drafts},
                                      {"rejections", &counts::rejections},
                                      {"attempts to send", &counts::attempts},
                                      {"rates", &counts::rates},
                                      {"credentials", &counts::credentials}}) {
        if (stored.*count != logged_.*count) {
            return fmt::format("the log records {} {}, but {} are stored", logged_.*count, name,
                               stored.*count);
        }
    }
    return {};
}

}  // namespace countersign
