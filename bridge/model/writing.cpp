#include "bridge/model/writing.hpp"

#include <spdlog/spdlog.h>

#include "core/base/batches.hpp"
#include "core/drafting/jobs.hpp"
#include "core/guard/scanner.hpp"
#include "core/privacy/erasure.hpp"
#include "core/store/alerts.hpp"
#include "core/store/conversations.hpp"
#include "core/store/outbox.hpp"
#include "core/store/webhooks.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_summaries = 50;
constexpr std::int64_t max_sent_checked = 20'000;
constexpr std::size_t max_pieces_proofread = 100;
constexpr std::size_t max_findings = 5000;

struct stopped : std::runtime_error {
    using runtime_error::runtime_error;
};

// Whole sentences, a few at a time.
std::vector<std::string_view> passages_of(std::string_view text) {
    constexpr std::ptrdiff_t usual_bytes = 1200;
    std::vector<std::string_view> passages;
    for (const auto sentence : split_sentences(text)) {
        if (passages.empty() || sentence.end() - passages.back().begin() > usual_bytes) {
            passages.push_back(sentence);
        } else {
            passages.back() = {passages.back().begin(), sentence.end()};
        }
    }
    return passages;
}

json findings_in_message(const message& sent, std::vector<wording_finding> findings) {
    auto described = describe_wording({sent.text}, std::move(findings));
    for (auto& one : described) {
        one.update({{"message_id", sent.id}, {"conversation_id", sent.conversation_id}});
    }
    return described;
}

}  // namespace

void writing_progress::update(const json& members) {
    {
        const std::lock_guard lock(mutex_);
        state_.update(members);
    }
    if (on_change) {
        on_change(members);
    }
}

void writing_progress::add_note(const std::string& sentence) {
    update({{"note", trim(text_member(current(), "note") + " " + sentence)}});
}

void writing_progress::append(const std::string& list, const json& items) {
    const std::lock_guard lock(mutex_);
    for (const auto& item : items) {
        if (state_[list].size() == max_findings) {
            throw stopped(fmt::format("It stopped at {} findings. Check a smaller part.", max_findings));
        }
        state_[list].push_back(item);
    }
}

json writing_progress::current() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

bool writing_progress::is_running() const {
    const std::lock_guard lock(mutex_);
    return state_["state"] == "running";
}

result<void> check_wording_request(const std::string& text) {
    constexpr std::size_t max_characters = 200'000;
    if (trim(text).empty() || count_characters(text) > max_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("The text to check takes 1 to {} characters.", max_characters)};
    }
    return {};
}

task<> writing_desk::see_through(task<> work) const {
    try {
        co_await std::move(work);
        progress.update({{"state", "done"}});
    } catch (const stopped& cause) {
        progress.update(progress.cancelled ? json{{"state", "cancelled"}}
                                           : json{{"state", "failed"}, {"note", cause.what()}});
    } catch (const std::exception& error) {
        spdlog::error("a writing job failed: {}", typeid(error).name());
        progress.update({{"state", "failed"}, {"note", "It failed inside Countersign."}});
    }
}

task<std::string> writing_desk::ask(model_purpose purpose, prompt turns) const {
    constexpr std::chrono::minutes patience(3);
    // A command has a client of its own, which cannot see the server's calls.
    for (int waits = 0; waits < 50 && !progress.cancelled &&
                        co_await office.read([](txn& tx) { return store::count_intake(tx.db).backlog > 0; });
         ++waits) {
        co_await sleep_for(std::chrono::milliseconds(200));
    }
    // What it is about to quote may be gone.
    if (progress.quotes_customers && co_await office.read([](txn& tx) {
            return store::chore_done_at(tx.db, erasure_chore);
        }) >= progress.started_at) {
        throw stopped("A customer was erased meanwhile. Start it again.");
    }
    model_use used;
    const auto answer = co_await models.chat_when_idle(std::move(turns), patience, progress.cancelled, used);
    co_await office.write([&](txn& tx) { store::add_model_use(tx.db, tx.now, purpose, "", used); });
    // One answer that runs on or is empty need not end the rest.
    if (!answer && !answer.error().cause.starts_with("unfinished") && answer.error().cause != "no answer") {
        throw stopped(
            fmt::format("The model gave no answer ({}). Run `countersign doctor`.", answer.error().cause));
    }
    co_return answer ? *answer : "";
}

task<> writing_desk::write_copy(copy_request wanted) const {
    constexpr std::int64_t attempts_per_variant = 3;
    const auto business = office.current_shop();
    copywriter writer(*business, wanted, current_time());
    std::int64_t written = 0;
    progress.update({{"total", wanted.count}});
    if (!writer.asides().empty()) {
        progress.add_note(fmt::format("Taken as notes for the writer, and not printed: “{}”.",
                                      fmt::join(writer.asides(), "”, “")));
    }
    for (std::int64_t attempt = 0; written < wanted.count && attempt < wanted.count * attempts_per_variant;
         ++attempt) {
        const auto answer = co_await ask(model_purpose::copy, writer.prompt_for(attempt));
        const auto [text, findings] =
            answer.empty() ? copywriter::variant{"", {{finding_kind::too_long, "…"}}} : writer.take(answer);
        if (!text.empty()) {
            progress.append("variants", json::array({text}));
            progress.update({{"done", ++written}});
        } else if (!findings.empty()) {
            progress.append("blocked", json::array({json{{"findings", to_json_list(findings)}}}));
        }
    }
    if (written < wanted.count) {
        progress.add_note(
            fmt::format("Only {} of {} attempts passed the checks and differed from the others.", written,
                        wanted.count * attempts_per_variant));
    }
}

task<> writing_desk::summarise_digest(report_scope scope) const {
    progress.quotes_customers = true;
    const auto prompts = co_await office.read_at_leisure([&](txn& tx) {
        std::vector<std::pair<row_id, prompt>> found;
        for (const auto& [message_id, conversation_id] : first_to_ask(tx, scope)) {
            auto said = store::list_messages(tx.db, conversation_id, INT64_MAX,
                                             found.size() < max_summaries ? 200 : 0);
            std::erase_if(said, [&](const message& one) {
                return one.at < scope.filter.from || one.at >= scope.filter.before ||
                       is_small_talk(one.intent) || !model_may_read(tx, one);
            });
            if (std::any_of(said.begin(), said.end(),
                            [](const message& one) { return one.direction == direction::in; })) {
                found.emplace_back(conversation_id, summary_prompt(tx.shop, said));
            }
        }
        return found;
    });
    progress.update({{"total", prompts.size()}});
    std::size_t done = 0;
    for (const auto& [conversation_id, turns] : prompts) {
        const auto business = office.current_shop();
        const auto answer = co_await ask(model_purpose::digest, turns);
        const auto sentences = split_sentences(answer);
        // Any amount in it is invented, since it was shown none.
        if (!sentences.empty() &&
            mask_amounts(*business->lexicon, answer, masking::prices_and_bare_numbers) == answer &&
            !business->classifier->is_foreign(answer) &&
            prompt_scaffolding_in(sentences.front(), false).empty()) {
            progress.append("summaries",
                            json::array({json{{"conversation_id", conversation_id},
                                              {"text", first_characters(sentences.front(), 240)}}}));
        }
        progress.update({{"done", ++done}});
    }
}

task<> writing_desk::proofread(std::vector<std::string> passages, std::size_t done,
                               std::function<void(std::size_t, std::vector<wording_finding>)> report) const {
    const auto business = office.current_shop();
    if (!business->has_chat_model) {
        progress.add_note(
            "Promises and typos were not checked, since no chat model is set. Set `model.url` and "
            "`model.chat` in config/settings.yaml.");
    } else if (passages.size() > max_pieces_proofread) {
        progress.add_note(
            fmt::format("The model read only the first {} passages; the other checks covered all.",
                        max_pieces_proofread));
        passages.resize(max_pieces_proofread);
    }
    progress.update({{"done", done}, {"total", done + passages.size()}});
    std::size_t unusable = 0;
    for (std::size_t index = 0; index < passages.size(); ++index) {
        const auto answer =
            co_await ask(model_purpose::wording, proofreading_prompt(*business, passages[index]));
        if (const auto remarks = read_proofreading(passages[index], answer)) {
            report(index, *remarks);
        } else {
            ++unusable;
        }
        progress.update({{"done", ++done}});
    }
    // A model that rambles has not found the text clean.
    if (unusable > 0) {
        progress.add_note(
            fmt::format("Promises and typos were not checked in {} of the passages, since the model's answer "
                        "could not be used.",
                        unusable));
    }
}

task<> writing_desk::check_text(document_text read, std::string channel) const {
    const auto& text = read.text;
    const auto business = office.current_shop();
    progress.append("findings", co_await office.read_at_leisure([&](txn& tx) {
        return describe_wording(read, wording_checker(tx).check(text, channel));
    }));
    progress.update({{"text", text}});
    auto passages = business->has_chat_model ? passages_of(text) : std::vector<std::string_view>();
    std::erase_if(passages, [&](std::string_view one) { return business->classifier->is_foreign(one); });
    co_await proofread({passages.begin(), passages.end()}, 0,
                       [&](std::size_t index, std::vector<wording_finding> remarks) {
                           for (auto& one : remarks) {
                               one.begin += passages[index].data() - text.data();
                               one.end += passages[index].data() - text.data();
                           }
                           progress.append("findings", describe_wording(read, std::move(remarks)));
                       });
}

task<> writing_desk::check_sent(report_scope scope) const {
    progress.quotes_customers = true;
    constexpr std::size_t per_read = 200;
    const auto business = office.current_shop();
    const auto ids = co_await office.read_at_leisure(
        [&](txn& tx) { return store::sent_between(tx.db, scope.filter, max_sent_checked); });
    const auto checker = co_await office.read_at_leisure([](txn& tx) { return wording_checker(tx); });
    // A fixed answer goes out many times, and is read once.
    std::map<std::string, std::vector<message>> by_text;
    for (const auto batch : batches_of(ids, per_read)) {
        progress.update({{"done", batch.data() - ids.data()}, {"total", ids.size()}});
        if (progress.cancelled) {
            throw stopped("");
        }
        co_await office.read_at_leisure([&](txn& tx) {
            for (const auto id : batch) {
                const auto sent = store::find_message(tx.db, id).value();
                const auto queued = store::outbox_of_message(tx.db, id).value();
                const auto approved =
                    store::find_draft(tx.db, store::load_approval(tx.db, queued.approval_id).draft_id)
                        .value();
                progress.append("findings", findings_in_message(
                                                sent, checker.check(sent.text, queued.channel,
                                                                    sources_from_text(approved.sources))));
                if (business->has_chat_model && model_may_read(tx, sent) && !sent.text.empty() &&
                    (by_text.size() <= max_pieces_proofread || by_text.contains(sent.text))) {
                    by_text[sent.text].push_back(sent);
                }
            }
            return true;
        });
    }
    if (std::ssize(ids) == max_sent_checked) {
        progress.add_note(fmt::format("Only the newest {} messages were checked.", max_sent_checked));
    }
    std::vector<std::string> texts;
    std::ranges::transform(by_text, std::back_inserter(texts), [](const auto& one) { return one.first; });
    co_await proofread(texts, ids.size(),
                       [&](std::size_t index, const std::vector<wording_finding>& remarks) {
                           for (const auto& sent : by_text[texts[index]]) {
                               progress.append("findings", findings_in_message(sent, remarks));
                           }
                       });
}

}  // namespace countersign
