#include "core/routing/examples.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "core/base/json.hpp"
#include "core/text/table.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

bool read_label(std::string label, labelled_message& message) {
    boost::to_lower(label);
    boost::replace_all(label, " ", "_");
    boost::replace_all(label, "-", "_");
    message.intent = from_name<intent>(label);
    message.price = message.intent ? is_price(*message.intent)
                                   : label == "price" || parse_flag(label).value_or(label == "1");
    return message.intent || message.price || label == "not_price" || label == "0" || parse_flag(label);
}

[[noreturn]] void refuse_label(const text_file& file, std::size_t line) {
    throw input_error(
        file.name, line,
        "expected a message and its label: price, not_price, true, false, or an intent such as quote");
}

std::vector<labelled_message> read_json_lines(const text_file& file, const std::string& text) {
    std::vector<labelled_message> messages;
    for_each_line(text, [&](std::size_t number, std::string_view line) {
        const auto row = parse_json(line);
        const auto label =
            row.contains("intent") ? text_member(row, "intent") : to_text(member(row, "price"));
        if (auto& message = messages.emplace_back(number, text_member(row, "text"));
            message.text.empty() || !read_label(label, message)) {
            refuse_label(file, number);
        }
    });
    return messages;
}

}  // namespace

std::vector<example> load_examples(const std::filesystem::path& instance, pack_source source) {
    std::vector<example> examples;
    for (const auto& found : pack_files(instance, "examples", source)) {
        const auto label = from_name<intent>(boost::to_lower_copy(found.path.stem().string()));
        if (!label || !is_trainable(*label)) {
            throw input_error(
                fmt::format("{}: name the file after an intent, such as quote.txt, discount.txt or other.txt",
                            found.file.name));
        }
        for_each_line(decode_text_file(found.file), [&](std::size_t, std::string_view line) {
            examples.push_back({*label, std::string(line)});
        });
    }
    return examples;
}

std::vector<labelled_message> read_labelled_messages(const text_file& file) {
    if (const auto text = file.content.starts_with("PK\3\4") ? "" : decode_text_file(file);
        boost::trim_left_copy(text.substr(0, 100)).starts_with('{')) {
        return read_json_lines(file, text);
    }
    const auto table = read_table(file, {{"text", {"message", "消息"}, true},
                                         {"label", {"intent", "price", "标签"}, true},
                                         {"language", {"lang"}}});
    std::vector<labelled_message> messages;
    for (const auto& row : table) {
        if (auto& message = messages.emplace_back(row.line, row["text"]);
            message.text.empty() || !read_label(row["label"], message)) {
            refuse_label(file, row.line);
        }
    }
    return messages;
}

}  // namespace countersign
