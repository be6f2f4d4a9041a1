#include "kb/load/faq_table.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/text/day.hpp"
#include "core/text/fold.hpp"
#include "kb/load/metadata.hpp"

namespace countersign {
namespace {

// Ignoring a column of last days would serve expired answers.
void refuse_unknown_dates(const std::string& file, const table_row& row) {
    static const RE2 numeric_day(R"(\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)");
    static const RE2 of_record(
        R"(^(?:date|time|日期|时间|)$|创建|更新|修改|录入|添加|备注|核实|审批|)"
        R"(\b(?:creat|updat|added|modif|edit|chang|review|verif|approv|check|publish|asked|note|comment|timestamp))");
    for (const auto& [heading, cell] : row.others) {
        if ((RE2::FullMatch(cell, numeric_day) || (!parse_integer(cell) && parse_day(cell))) &&
            !RE2::PartialMatch(boost::replace_all_copy(fold(heading), "_", " "), of_record)) {
            throw input_error(
                file, row.line,
                fmt::format("the column `{}` holds a date; name it `valid_from` or `valid_until`, or "
                            "`note` to have it ignored",
                            heading));
        }
    }
}

void check_row(const std::string& file, const table_row& row) {
    static const RE2 lost_characters(R"((?:^|[\s(])\?(?:\d| \d[\d,]{2}|\?\?))");
    if (row["question"].empty()) {
        throw input_error(file, row.line, "this row has no `question`");
    }
    if (!row["internal"].empty() && parse_flag(row["internal"]) != false && row["internal"] != "否") {
        throw input_error(file, row.line,
                          "an FAQ answer goes to customers; move an internal one to kb/rules or kb/cases");
    }
    if (RE2::PartialMatch(row["answer"], lost_characters)) {
        throw input_error(
            file, row.line,
            "a character such as ₹ has become `?`; type it again, and save as CSV UTF-8 or xlsx");
    }
    refuse_unknown_dates(file, row);
}

bool is_in_use(const std::string& file, const table_row& row, const std::string& column) {
    static const RE2 used(
        "|y(?:es)?|true|1|on|ok|live|active|enabled|approved|published|current|final|done|valid|in use|"
        "是|已?(?:启用|发布|审核|上线|生效)|正常|有效|使用中");
    static const RE2 unused(
        "no?|false|0|off|draft.*|pending|in review|inactive|disabled|hidden|paused|retired|archived|deleted|"
        "withdrawn|discontinued|obsolete|outdated|expired|rejected|(?:do not|don't) use|"
        "否|草稿|待审核?|未(?:启用|发布|审核)|已?(?:停用|禁用|作废|下线|下架|删除|过期|失效|暂停)|无效");
    const auto status = fold(row[column]);
    if (!RE2::FullMatch(status, used) && !RE2::FullMatch(status, unused)) {
        throw input_error(file, row.line,
                          fmt::format("`{}` is \"{}\"; write active or inactive", column, row[column]));
    }
    return RE2::FullMatch(status, used);
}

}  // namespace

std::vector<entry> read_faq_table(const text_file& file, const std::string& stem) {
    auto columns = metadata_columns();
    columns.insert(columns.begin(),
                   {{"id", {"faq id", "编号", "序号", "问题编号", "标识"}},
                    {"question", {"questions", "q", "问题", "问法", "标准问题", "提问", "问"}, true},
                    {"answer", {"answers", "a", "reply", "答案", "回答", "回复", "标准答案", "答"}, true}});
    columns.push_back({"internal", {"内部"}});
    columns.push_back({"status", {"状态"}});
    columns.push_back({"active", {"enabled", "启用", "是否启用"}});
    std::vector<entry> entries;
    std::map<std::string, std::size_t> positions;
    std::map<std::string, std::size_t> part_of_number;
    std::string id;
    std::optional<std::string> unused_id;
    for (const auto& row : read_table(file, columns)) {
        // An entry's first row speaks for the wordings under it.
        const bool continues = row["answer"].empty() && (row["id"].empty() || row["id"] == unused_id);
        if (!is_in_use(file.name, row, "status") || !is_in_use(file.name, row, "active") ||
            (continues && unused_id)) {
            unused_id = row["answer"].empty() ? unused_id : row["id"];
            continue;
        }
        unused_id.reset();
        check_row(file.name, row);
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
