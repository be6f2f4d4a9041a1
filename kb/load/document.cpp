#include "kb/load/document.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include "config/yaml.hpp"
#include "core/drafting/style_card.hpp"
#include "core/text/unicode.hpp"
#include "kb/load/chunker.hpp"
#include "kb/load/metadata.hpp"

namespace countersign {
namespace {

// Takes the front matter out of the text, leaving its lines blank so that line numbers hold in both.
std::string take_front_matter(const std::string& name, std::string& text) {
    static const RE2 opening(R"(\A\s*---+[\p{Zs}\t]*\n)");
    static const RE2 whole(R"(\A(\s*)---+[\p{Zs}\t]*(\n(?:.*\n)*?)(?:---+|\.\.\.)[\p{Zs}\t]*(?:\n|\z))");
    static const RE2 stray_key(
        R"((?im)^[ \t]*(?:valid[_ -](?:from|until)|internal|channels|有效期至|失效日期)[ \t]*[:：])"
        R"(|^[ \t]*(?:valid[_ -](?:to|till)|expires)[ \t]*[:：].{0,20}20\d\d)");
    std::string before;
    std::string yaml;
    re2::StringPiece rest(text);
    if (!RE2::Consume(&rest, whole, &before, &yaml) && RE2::PartialMatch(text, opening)) {
        throw input_error(name, 1, "the front matter is never closed; end it with a line of ---");
    }
    const auto taken = static_cast<std::ptrdiff_t>(text.size() - rest.size());
    text.replace(0, taken, std::count(text.begin(), text.begin() + taken, '\n'), '\n');
    if (re2::StringPiece found; stray_key.Match(text, 0, text.size(), RE2::UNANCHORED, &found, 1)) {
        throw input_error(name, std::count(text.c_str(), found.data(), '\n') + 1,
                          "this key belongs in the front matter, between two lines of --- at the very top");
    }
    return before + yaml;
}

// Markdown's own rules end a comment at a blank line, and would show the rest of it.
void blank_comments(const std::string& name, std::string& text) {
    for (auto begin = text.find("<!--"); begin != std::string::npos; begin = text.find("<!--", begin)) {
        const auto end = text.find("-->", begin);
        if (end == std::string::npos) {
            throw input_error(name, std::count(text.data(), &text[begin], '\n') + 1,
                              "a comment is never closed; end it with -->");
        }
        std::replace_if(&text[begin], &text[end + 3], [](char character) { return character != '\n'; }, ' ');
    }
}

void read_front_matter(entry& read, const yaml_value& root) {
    std::vector<std::string> keys{"id", "internal", "banned", "approved", "notices"};
    // Editors and site generators add these.
    const std::set<std::string> ignored{"title", "tags", "author", "description"};
    keys.insert(keys.end(), ignored.begin(), ignored.end());
    for (const auto& column : metadata_columns()) {
        keys.push_back(column.name);
    }
    std::set<std::string> given;
    for (const auto& [typed, value] : root.entries()) {
        auto key = boost::to_lower_copy(typed);
        std::replace_if(key.begin(), key.end(), boost::is_any_of(" -"), '_');
        for (const auto& column : metadata_columns()) {
            key = std::count(column.other_names.begin(), column.other_names.end(),
                             boost::to_lower_copy(typed)) > 0
                      ? column.name
                      : key;
        }
        if (std::count(keys.begin(), keys.end(), key) == 0) {
            value.refuse(fmt::format("unknown key `{}`; did you mean `{}`?", typed, nearest_name(key, keys)));
        }
        if (!given.insert(key).second) {
            value.refuse(fmt::format("`{}` is given twice; merge the two", key));
        }
        if (key == "id") {
            read.id = value.text();
        } else if (key == "internal") {
            read.type = value.flag(false) && read.type <= source_type::fact ? source_type::note : read.type;
        } else if (key == "banned" || key == "approved") {
            (key == "banned" ? read.banned_wording : read.approved_wording) =
                key == "banned" ? phrases_in(value) : value.texts();
        } else if (key == "notices") {
            for (const auto& notice : value.items()) {
                notice.allow_keys({"when", "text"});
                if (read.notices.emplace_back(phrases_in(notice["when"]), notice["text"].text())
                        .text.empty() ||
                    read.notices.back().when.empty()) {
                    notice.refuse("a notice needs `when` and `text`");
                }
            }
        } else if (!ignored.contains(key)) {
            if (const auto fault =
                    set_metadata(read.metadata, key, fmt::to_string(fmt::join(value.texts(), ",")));
                !fault.empty()) {
                value.refuse(fault);
            }
        }
    }
}

std::vector<entry> read_questions(const entry& shared, const std::vector<block>& blocks) {
    std::vector<entry> entries;
    unsigned level = 0;
    for (const auto& next : blocks) {
        if (next.type == block_type::heading) {
            if (entries.empty() || !entries.back().answers.empty()) {
                entries.emplace_back(shared).line = next.line;
            } else if (next.level > level) {
                entries.back().questions.clear();  // that was a title
            }
            entries.back().questions.push_back(next.text);
            level = next.level;
        } else if (entries.empty()) {
            throw input_error(shared.file, next.line,
                              "an answer with no question; put the question above it as a heading, such as "
                              "## When are you open?");
        } else if (entries.back().answers.empty()) {
            entries.back().answers.push_back(next.text);
        } else {
            entries.back().answers.back().append("\n\n").append(next.text);
        }
    }
    if (!entries.empty() && entries.back().answers.empty()) {
        throw input_error(shared.file, entries.back().line, "this question has no answer under it");
    }
    for (std::size_t index = 0; entries.size() > 1 && index < entries.size(); ++index) {
        entries[index].id += fmt::format("-{}", index + 1);
    }
    return entries;
}

}  // namespace

std::vector<entry> read_document(const text_file& file, const std::string& id, source_type layer) {
    auto text = decode_text_file(file);
    entry read{.type = layer, .id = id, .file = file.name};
    read_front_matter(read, yaml_value({file.name, take_front_matter(file.name, text)}));
    blank_comments(file.name, text);
    const auto blocks =
        read_markdown(text, read.type == source_type::faq ? layout::as_typed : layout::flowed);
    if (read.type == source_type::faq) {
        return read_questions(read, blocks);
    }
    read.chunks = make_chunks(blocks);
    return {std::move(read)};
}

}  // namespace countersign
