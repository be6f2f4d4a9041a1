#include "admin/server/owner_files.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <boost/algorithm/string/predicate.hpp>
#include <set>

#include "bridge/media/files.hpp"
#include "core/guard/checks.hpp"
#include "core/text/day.hpp"
#include "core/text/fold.hpp"
#include "core/text/sheet.hpp"
#include "core/text/tokens.hpp"
#include "core/text/unicode.hpp"
#include "kb/load/folder.hpp"
#include "kb/load/metadata.hpp"

namespace countersign {
namespace {

void check_owner_file(const instance& home, const library& books, const std::filesystem::path& path,
                      const std::string& content) {
    const text_file file{path.string(), content};
    if (path == style_card_path) {
        read_style_card(file, load_language_packs(home.folder()));
        return;
    }
    if (path == blocklist_path) {
        read_blocklist(file);
        return;
    }
    std::map<std::string, std::string> file_of_id;
    for (const auto& other : books.entries()) {
        if (auto place = home.relative(other.file); place != path) {
            file_of_id.emplace(other.id, std::move(place));
        }
    }
    claim_ids(file_of_id, read_kb_file(path.lexically_relative("kb"), file));
}

const entry* entry_asking(const shop& business, const library& books, const std::string& questions) {
    std::set<std::string> wanted;
    for_each_line(questions, [&](std::size_t, std::string_view line) { wanted.insert(fold_to_words(line)); });
    const auto today = business.calendar.day_of(current_time());
    const auto found = std::ranges::find_if(books.entries(), [&](const entry& one) {
        return one.metadata.valid_until.value_or(today) >= today &&
               std::ranges::any_of(one.questions, [&](const std::string& asked) {
                   return wanted.contains(fold_to_words(asked));
               });
    });
    return found == books.entries().end() ? nullptr : &*found;
}

using changed_file = result<std::pair<std::filesystem::path, std::string>>;

changed_file reworded(const instance& home, const shop& business, const library& books,
                      const std::string& ref, const std::string& answer) {
    const auto old = books.find(ref, business.audience_of("", current_time()));
    const auto owner = std::find_if(books.entries().begin(), books.entries().end(),
                                    [&](const entry& one) { return old && one.id == old->id; });
    if (owner == books.entries().end() || old->type != source_type::faq) {
        return problem{refusal::not_found, "That answer is no longer in the FAQ."};
    }
    if (states_price(business, answer) && !owner->metadata.valid_until) {
        return problem{refusal::unacceptable,
                       "This answer states money, so its entry needs a last valid day. Edit the file."};
    }
    const std::filesystem::path path = home.relative(owner->file);
    const auto file = read_file(owner->file);
    auto text = file.content.starts_with("PK") ? "" : decode_text_file(file);
    const auto cell = [](const std::string& value) { return trim(csv_line({value})); };
    const bool is_table = !boost::istarts_with(path.extension().string(), ".m");
    const auto found =
        is_table && text.find(cell(old->text)) != std::string::npos ? cell(old->text) : old->text;
    // Where it stands twice, or is not there as written, only a person can tell what to change.
    if (const auto at = text.find(found); at != std::string::npos && at == text.rfind(found)) {
        return std::pair(path, text.replace(at, found.size(), is_table ? cell(answer) : answer));
    }
    return problem{refusal::conflict,
                   fmt::format("The answer cannot be changed safely from here. Edit {}.", path.string())};
}

}  // namespace

std::vector<std::filesystem::path> owner_files(const instance& home) {
    std::vector<std::filesystem::path> paths{style_card_path, blocklist_path};
    for (const auto& found : files_below(home.folder() / "kb")) {
        if (auto path = owner_file_at(home.relative(found))) {
            paths.push_back(std::move(*path));
        }
    }
    return paths;
}

result<std::filesystem::path> owner_file_at(std::string_view path) {
    static const RE2 knowledge(R"(kb/(?:faq|facts|rules|cases)(?:/[^./~\\\p{Cc}][^/\\\p{Cc}]*){1,4}\.\w+)");
    constexpr std::size_t max_bytes = 240;
    if (path == style_card_path || path == blocklist_path ||
        (path.size() <= max_bytes && RE2::FullMatch(path, knowledge))) {
        return std::filesystem::path(path);
    }
    return problem{refusal::bad_request,
                   fmt::format("`path` must be {}, {}, or a file such as kb/facts/care.md below kb/faq, "
                               "kb/facts, kb/rules or kb/cases.",
                               style_card_path, blocklist_path)};
}

result<void> save_owner_file(const instance& home, const library& books, const std::filesystem::path& path,
                             const std::string& content) {
    try {
        check_owner_file(home, books, path, content);
    } catch (const input_error& fault) {
        return problem{refusal::unacceptable, fault.what()};
    }
    replace_file(home.folder() / path, content);
    return {};
}

changed_file file_for_faq(const instance& home, const shop& business, const library& books,
                          const new_faq& wanted) {
    const auto answer = trim(wanted.answer);
    if (answer.empty() || (wanted.replaces.empty() && trim(wanted.questions).empty())) {
        return problem{refusal::unacceptable, "An entry needs a question and an answer."};
    }
    if (const auto banned = find_banned_words(business, answer); !banned.empty()) {
        return problem{refusal::unacceptable,
                       fmt::format("“{}” is on the blocklist, so this answer could never be sent.",
                                   banned.front().text)};
    }
    if (!wanted.replaces.empty()) {
        return reworded(home, business, books, wanted.replaces, answer);
    }
    if (trim(wanted.valid_until).empty() && states_price(business, answer)) {
        return problem{refusal::unacceptable, "This answer states money, so it needs a last valid day."};
    }
    const auto today = to_text(business.calendar.day_of(current_time()));
    if (const auto last = parse_day(wanted.valid_until);
        last && *last < business.calendar.day_of(current_time())) {
        return problem{refusal::unacceptable, "The last valid day has passed."};
    }
    if (const auto* rival = entry_asking(business, books, wanted.questions)) {
        return problem{refusal::conflict,
                       fmt::format("The entry `{}` in {} has this question already. Change its answer there.",
                                   rival->id, home.relative(rival->file))};
    }
    const auto id =
        fmt::format("saved-{}-{}", today, to_hex(sha256({wanted.questions, answer})).substr(0, 6));
    auto table = csv_line({"id", "question", "answer", "valid_until", "checked", "owner"});
    for_each_line(wanted.questions, [&](std::size_t, std::string_view question) {
        table += csv_line({id, std::string(question), answer, wanted.valid_until, today, wanted.owner});
    });
    return std::pair(std::filesystem::path("kb/faq/" + id + ".csv"), table);
}

}  // namespace countersign
