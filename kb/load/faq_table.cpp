#include "kb/load/faq_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/fold.hpp"
#include "kb/load/metadata.hpp"

namespace countersign {

std::vector<entry> read_faq_table(const text_file& file, const std::string& stem) {
    auto columns = metadata_columns();
    columns.insert(columns.begin(),
                   {{"id", {"faq id", "编号", "序号", "问题编号", "标识"}},
                    {"question", {"questions", "q", "问题", "问法", "标准问题", "提问", "问"}, true},
                    {"answer", {"answers", "a", "reply", "答案", "回答", "回复", "标准答案", "答"}, true}});
    columns.push_back({"internal", {"内部"}});
    std::vector<entry> entries;
    std::map<std::string, std::size_t> positions;
    std::map<std::string, std::size_t> part_of_number;
    std::string id;
    for (const auto& row : read_table(file, columns)) {
        if (row["question"].empty()) {
            throw input_error(file.name, row.line, "this row has no `question`");
        }
        if (!row["internal"].empty() && parse_flag(row["internal"]) != false && row["internal"] != "否") {
            throw input_error(
                file.name, row.line,
                "an FAQ answer goes to customers; move an internal one to kb/rules or kb/cases");
        }
        // Merged cells leave the id and the answer on an entry's first row only.
        if (!row["id"].empty()) {
            id = row["id"];
        } else if (!row["answer"].empty() || id.empty()) {
            id = fmt::format("{}-{}", stem, entries.size() + 1);
        }
        if (parse_integer(id) && part_of_number.emplace(id, row.part).first->second != row.part) {
            throw input_error(file.name, row.line,
                              fmt::format("the id {} is in an earlier table too, which would make them one "
                                          "entry; number on, or use names",
                                          id));
        }
        const auto [position, is_new] = positions.emplace(fold(id), entries.size());
        auto& current = is_new ? entries.emplace_back(entry{.id = id, .file = file.name, .line = row.line})
                               : entries[position->second];
        current.questions.push_back(row["question"]);
        if (!row["answer"].empty() &&
            std::count(current.answers.begin(), current.answers.end(), row["answer"]) == 0) {
            current.answers.push_back(row["answer"]);
        }
        for (const auto& column : metadata_columns()) {
            if (const auto fault = set_metadata(current.metadata, column.name, row[column.name]);
                !fault.empty()) {
                throw input_error(file.name, row.line, fault);
            }
        }
    }
    for (const auto& read : entries) {
        if (read.answers.empty()) {
            throw input_error(file.name, read.line, fmt::format("`{}` has no answer", read.id));
        }
    }
    return entries;
}

}  // namespace countersign
