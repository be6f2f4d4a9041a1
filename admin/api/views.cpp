#include "admin/api/views.hpp"

#include "core/approval/approve.hpp"
#include "core/drafting/drafts.hpp"
#include "core/drafting/jobs.hpp"
#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/store/accounts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/drafts.hpp"
#include "core/store/escalations.hpp"
#include "core/store/outbox.hpp"
#include "core/store/reports.hpp"
#include "core/store/retention.hpp"
#include "core/store/worklist.hpp"
#include "core/text/unicode.hpp"

namespace countersign::api {
namespace {

json name_of_user(txn& tx, std::optional<row_id> id) {
    return id ? json(store::load_user(tx.db, *id).name) : json();
}

json view_of_extras(const draft& shown) {
    const auto extras = parse_json(shown.extras.empty() ? "{}" : shown.extras);
    return {{"template", member(member(extras, "template"), "name")},
            {"file", member(extras, "file")},
            {"ai", member(extras, "ai") == true}};
}

json parts_of(const shop& business, const draft& shown, const std::vector<source>& sources) {
    auto parts = json::array();
    std::size_t shown_until = 0;
    const auto add = [&](std::size_t end, const json& kind, std::optional<std::size_t> source) {
        if (end > shown_until) {
            parts.push_back({{"text", shown.text.substr(shown_until, end - shown_until)},
                             {"figure", kind},
                             {"source", source}});
            shown_until = end;
        }
    };
    for (const auto& [found, source] : trace_figures(business, shown.text, sources)) {
        add(found.begin, nullptr, std::nullopt);
        add(found.end, found.kind, source);
    }
    add(shown.text.size(), nullptr, std::nullopt);
    return parts;
}

void add_confirmations(txn& tx, const conversation& chat, std::vector<source>& sources) {
    for (auto& cited : sources) {
        if (const auto current = confirmed_source(tx, chat, cited.ref);
            current && current->text == cited.text) {
            cited.checked = current->checked;
            cited.is_sample = current->is_sample;
        }
    }
}

json outline_of(const draft& proposed, const std::optional<escalation>& active) {
    return {{"id", proposed.id},
            {"text", proposed.text},
            {"origin", proposed.origin},
            {"needs_sales", needs_sales(proposed, active)}};
}

json original_of(txn& tx, const draft& shown) {
    const auto prepared =
        shown.origin == draft_origin::person ? prepared_ancestor(tx.db, shown) : std::nullopt;
    return prepared ? json(prepared->text) : json();
}

// To staff a message is queued until its outcome is known.
send_state shown_state(send_state state) { return state == send_state::sending ? send_state::queued : state; }

json view_of(txn& tx, const escalation& active) {
    return {{"id", active.id},
            {"team", active.team},
            {"reason", active.reason},
            {"assignee", name_of_user(tx, active.assignee_id)},
            {"opened_at", active.opened_at},
            {"claimed_at", active.claimed_at},
            {"first_reply_at", active.first_reply_at},
            {"ends_at", active.ends_at}};
}

json summary_of(txn& tx, const conversation& chat, const std::optional<draft>& pending) {
    const auto active = store::active_escalation(tx.db, chat.id, tx.now);
    const auto allowed = allowance_for(tx, chat, send_stage::approval);
    const auto last_send = store::latest_send(tx.db, chat.id);
    const auto standing = store::standing_of(tx.db, chat.id);
    const auto open = store::open_questions(tx.db, chat.id, 1);
    auto newest = store::list_messages(tx.db, chat.id, INT64_MAX, 1);
    if (!open.empty() && newest.back().kind == message_kind::event) {
        newest.back() = store::find_message(tx.db, open.back().message_id).value();
    }
    return {{"id", chat.id},
            {"last_send", last_send ? api::view_of(*last_send) : json()},
            {"channel", chat.channel},
            {"scope", text_or_null(chat.scope)},
            {"customer", {{"id", chat.customer_id()}, {"name", text_or_null(chat.name)}}},
            {"language", text_or_null(chat.language)},
            {"window_ends_at", allowed.ends_at == instant() ? json() : json(allowed.ends_at)},
            {"replies_left", allowed.replies_left},
            {"opted_out", chat.opted_out},
            {"updated_at", chat.updated_at},
            {"preview", newest.empty() ? "" : preview_of(newest.back())},
            {"waiting_since", standing.waiting_since},
            {"attention", standing.is_in(store::queue::attention)},
            {"tags", store::tags_of(tx.db, chat.id)},
            {"open", pending || !open.empty() || (active && !active->ends_at)},
            {"draft", pending ? outline_of(*pending, active) : json()},
            {"escalation", active ? view_of(tx, *active) : json()}};
}

}  // namespace

std::string preview_of(const message& stored) { return first_characters(stored.text, 160); }

json view_of(txn& tx, const note& written) {
    return {{"id", written.id},
            {"author", name_of_user(tx, written.author_id)},
            {"text", written.text},
            {"at", written.at}};
}

json view_of(const user& person) {
    auto teams = json::array();
    for (const auto& [group, belongs] :
         {std::pair(team::sales, person.in_sales), {team::front_desk, person.in_front_desk}}) {
        if (belongs) {
            teams.push_back(group);
        }
    }
    return {{"name", person.name},         {"role", person.role},     {"teams", teams},
            {"disabled", person.disabled}, {"totp", person.has_totp}, {"oidc", !person.oidc_subject.empty()}};
}

json view_of(const media_file& file) {
    return {{"id", file.id},
            {"state", file.state},
            {"mime_type", file.mime_type},
            {"filename", text_or_null(file.filename)},
            {"size", file.size},
            {"cause", text_or_null(file.cause)}};
}

json view_of(const outbox_entry& entry) {
    return {{"message_id", entry.message_id}, {"state", shown_state(entry.state)}, {"due_at", entry.due_at}};
}

json view_of(txn& tx, const message& stored) {
    json view{{"id", stored.id},
              {"direction", stored.direction},
              {"type", stored.type},
              {"text", stored.text},
              {"at", stored.at}};
    const auto file = store::media_of_message(tx.db, stored.id);
    view.update({{"kind", stored.kind},
                 {"about", stored.about_id},
                 {"context", text_or_null(stored.context)},
                 {"fate", stored.fate},
                 {"media", file ? view_of(*file) : json()}});
    if (stored.direction == direction::in) {
        view.update(
            {{"intent", stored.intent}, {"open", stored.open}, {"detail", text_or_null(stored.detail)}});
    } else if (const auto entry = store::outbox_of_message(tx.db, stored.id)) {
        const auto given = store::load_approval(tx.db, entry->approval_id);
        const auto flag = store::find_wrong_promise(tx.db, stored.id);
        view.update({{"state", shown_state(entry->state)},
                     {"cause", text_or_null(entry->cause)},
                     {"draft_id", given.draft_id},
                     {"wrong_promise", flag ? json{{"cause", flag->cause},
                                                   {"note", flag->note},
                                                   {"flagged_by", name_of_user(tx, flag->user_id)}}
                                            : json()},
                     {"approved_by", name_of_user(tx, given.user_id)}});
        view.update(view_of_extras(store::find_draft(tx.db, given.draft_id).value()));
    } else {
        view.update({{"state", send_state::sent}, {"approved_by", nullptr}});
    }
    return view;
}

json view_of(txn& tx, const conversation& chat, const draft& proposed) {
    const bool is_pending = proposed.state == draft_state::pending;
    const auto sendable = is_pending ? check_sendable(tx, chat, proposed) : result<void>();
    auto sources = sources_from_text(proposed.sources);
    if (is_pending) {
        add_confirmations(tx, chat, sources);
    }
    auto findings = sendable ? std::vector<finding>() : find_banned_words(tx.shop, proposed.text);
    const auto unsourced = findings_to_acknowledge(tx, proposed);
    findings.insert(findings.end(), unsourced.begin(), unsourced.end());
    json view{{"conversation_id", proposed.conversation_id},
              {"parent_id", proposed.parent_id},
              {"state", proposed.state},
              {"parts", parts_of(tx.shop, proposed, sources)},
              {"original", original_of(tx, proposed)},
              {"author", name_of_user(tx, proposed.author_id)},
              {"answers", proposed.answers},
              {"sources", sources_to_json(sources)},
              {"obstacle", sendable ? json() : json(sendable.error().detail)},
              {"findings", proposed.state == draft_state::blocked ? parse_json(proposed.findings)
                                                                  : to_json_list(findings)},
              {"high_risk", proposed.high_risk},
              {"sample", std::ranges::any_of(sources, &source::is_sample)},
              {"model", text_or_null(proposed.run)},
              {"created_at", proposed.created_at}};
    view.update(outline_of(proposed, store::active_escalation(tx.db, chat.id, tx.now)));
    view.update(view_of_extras(proposed));
    return view;
}

json view_of(txn& tx, const conversation& chat) {
    return summary_of(tx, chat, store::pending_draft(tx.db, chat.id));
}

json full_view_of(txn& tx, const conversation& chat) {
    const auto pending = store::pending_draft(tx.db, chat.id);
    auto view = summary_of(tx, chat, pending);
    const auto slots = parse_json(chat.slots.empty() ? "{}" : chat.slots);
    const auto placed = store::find_hold(tx.db, chat.id);
    view.update({{"topic", text_or_null(chat.topic)},
                 {"slots", slots},
                 {"follow_ups", chat.follow_ups},
                 {"notes", views_of(store::notes_of(tx.db, chat.id),
                                    [&](const note& written) { return view_of(tx, written); })},
                 {"hold", placed ? json{{"reason", placed->reason},
                                        {"at", placed->at},
                                        {"erasure_waits", !placed->erasure_waits.empty()}}
                                 : json()},
                 {"summary", summarise(tx.shop, read_context(tx, chat))},
                 {"blocked_drafts", json::array()}});
    if (pending) {
        view["draft"] = view_of(tx, chat, *pending);
    }
    for (const auto& blocked : store::blocked_drafts(tx.db, chat.id)) {
        view["blocked_drafts"].push_back(view_of(tx, chat, blocked));
    }
    if (view["escalation"].is_object()) {
        auto& known = view["escalation"]["known"] = {
            {"slots", slots}, {"questions", json::array()}, {"figures", json::array()}};
        for (const auto& asked : store::open_questions(tx.db, chat.id, questions_per_draft)) {
            const auto text = store::find_message(tx.db, asked.message_id).value().text;
            known["questions"].push_back(text);
            for (const auto& found : scan_figures(*tx.shop.lexicon, text)) {
                known["figures"].push_back(
                    {{"kind", found.kind}, {"text", text.substr(found.begin, found.end - found.begin)}});
            }
        }
    }
    return view;
}

}  // namespace countersign::api
