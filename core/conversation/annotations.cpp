#include "core/conversation/annotations.hpp"

#include <fmt/core.h>

#include "core/audit/log.hpp"
#include "core/conversation/escalation.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_written_characters = 4096;
constexpr std::size_t max_notes = 1000;
constexpr std::size_t max_tags = 50;
constexpr std::size_t max_tag_characters = 40;

void require_length(std::string_view name, const std::string& text, std::size_t limit) {
    if (trim(text).empty() || count_characters(text) > limit) {
        throw problem_error(
            {refusal::unacceptable, fmt::format("{} takes 1 to {} characters.", name, limit)});
    }
}

}  // namespace

result<note> write_note(txn& tx, const actor& by, row_id conversation_id, const std::string& text) {
    require_unerased(tx, conversation_id).value();
    require_length("A note", text, max_written_characters);
    if (store::notes_of(tx.db, conversation_id).size() >= max_notes) {
        return problem{refusal::unacceptable, fmt::format("A conversation takes up to {} notes.", max_notes)};
    }
    note written{0, conversation_id, by.person.id, text, tx.now};
    written.id = store::add_note(tx.db, written);
    audit(tx, audit_kind::note_added, conversation_id, {{"note", written.id}}, &by);
    return written;
}

result<void> set_tags(txn& tx, row_id conversation_id, const std::vector<std::string>& tags) {
    require_unerased(tx, conversation_id).value();
    if (tags.size() > max_tags) {
        return problem{refusal::unacceptable, fmt::format("A conversation takes up to {} tags.", max_tags)};
    }
    store::drop_tags(tx.db, conversation_id);
    for (const auto& tag : tags) {
        require_length("A tag", tag, max_tag_characters);
        store::add_tag(tx.db, conversation_id, trim(tag));
    }
    tx.changed.note(conversation_id);
    return {};
}

result<proposal> propose_faq(txn& tx, const actor& by, proposal wanted) {
    if (const auto chat =
            wanted.conversation_id ? require_unerased(tx, *wanted.conversation_id) : conversation();
        !chat) {
        return chat.error();
    }
    require_length("The question", wanted.question, max_written_characters);
    require_length("The answer", wanted.answer, max_written_characters);
    wanted.author_id = by.person.id;
    wanted.at = tx.now;
    wanted.id = store::add_proposal(tx.db, wanted);
    return wanted;
}

}  // namespace countersign
