#include <cctz/civil_time.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/erase.hpp>
#include <map>
#include <pugixml.hpp>

#include "core/text/office_file.hpp"
#include "core/text/sheet.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_columns = 64;

enum class number_style { plain, date, percent, formatted };

number_style style_of(int format_id, const std::string& code) {
    static const RE2 decoration(R"("[^"]*"|\[[^\]]*\]|\\.)");
    auto bare = code;
    RE2::GlobalReplace(&bare, decoration, "");
    const auto within = [&](int first, int last) { return format_id >= first && format_id <= last; };
    if (code.empty() ? within(14, 17) || format_id == 22 || within(27, 31) || within(57, 58)
                     : bare.find_first_of("yYdD") != std::string::npos) {
        return number_style::date;
    }
    if (code.empty() ? within(9, 10) : bare.find('%') != std::string::npos) {
        return number_style::percent;
    }
    return (code.empty() ? within(0, 1) || format_id == 49 : code == "General" || code == "@")
               ? number_style::plain
               : number_style::formatted;
}

// Rich text is split into runs. Phonetic guides are not part of it.
std::string text_of_runs(const pugi::xml_node& item) {
    std::string text = item.child_value("t");
    for (const auto& run : item.children("r")) {
        text += run.child_value("t");
    }
    return boost::erase_all_copy(text, "_x000D_");
}

class workbook : office_file {
public:
    explicit workbook(const text_file& file) : office_file(file, "workbook") {
        const auto strings = part("xl/sharedStrings.xml");
        for (const auto& item : strings.child("sst").children("si")) {
            strings_.push_back(text_of_runs(item));
        }
        const auto styles = part("xl/styles.xml");
        std::map<int, std::string> codes;
        for (const auto& format : styles.child("styleSheet").child("numFmts")) {
            codes[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
        }
        for (const auto& style : styles.child("styleSheet").child("cellXfs").children("xf")) {
            styles_.push_back(
                style_of(style.attribute("numFmtId").as_int(), codes[style.attribute("numFmtId").as_int()]));
        }
    }

    std::vector<sheet> sheets() {
        const auto book = part("xl/workbook.xml");
        const auto links = part("xl/_rels/workbook.xml.rels");
        if (book.child("workbook").child("workbookPr").attribute("date1904").as_bool()) {
            day_zero_ = cctz::civil_day(1904, 1, 1);
        }
        std::vector<sheet> found;
        for (const auto& listed : book.child("workbook").child("sheets").children("sheet")) {
            const std::string target = links.document_element()
                                           .find_child_by_attribute("Id", listed.attribute("r:id").value())
                                           .attribute("Target")
                                           .value();
            if (std::string_view(listed.attribute("state").as_string("visible")) == "visible") {
                found.push_back(
                    read_sheet(part(target.starts_with('/') ? target.substr(1) : "xl/" + target)));
            }
        }
        return found;
    }

private:
    sheet read_sheet(const pugi::xml_document& document) {
        sheet table;
        for (const auto& element : document.child("worksheet").child("sheetData").children("row")) {
            auto& row = table.rows.emplace_back(element.attribute("r").as_ullong(table.rows.size() + 1));
            for (const auto& cell : element.children("c")) {
                std::size_t column = 0;
                for (const char* letter = cell.attribute("r").value();
                     *letter >= 'A' && column <= max_columns; ++letter) {
                    column = column * 26 + (*letter - 'A' + 1);
                }
                if (column <= max_columns) {
                    row.cells.resize(std::max(row.cells.size() + 1, column));
                    read_cell(cell, row);
                    spend(row.cells.back().size());
                }
            }
        }
        for (const auto& merged : document.child("worksheet").child("mergeCells")) {
            fill_down(table, merged.attribute("ref").value());
        }
        return table;
    }

    // A cell that is merged down holds for each of its rows.
    void fill_down(sheet& table, const char* range) {
        static const RE2 form(R"(([A-Z])(\d{1,7}):[A-Z]+(\d{1,7}))");
        char letter = 0;
        std::size_t first = 0;
        std::size_t last = 0;
        if (!RE2::FullMatch(range, form, &letter, &first, &last)) {
            return;
        }
        const auto column = static_cast<std::size_t>(letter - 'A');
        const auto top = std::ranges::lower_bound(table.rows, first, {}, &sheet_row::line);
        if (top == table.rows.end() || top->line != first || column >= top->cells.size()) {
            return;
        }
        for (auto row = top + 1; row != table.rows.end() && row->line <= last; ++row) {
            spend(top->cells[column].size() + max_columns);
            row->cells.resize(std::max(row->cells.size(), column + 1));
            row->cells[column] = top->cells[column];
        }
    }

    void read_cell(const pugi::xml_node& cell, sheet_row& row) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const auto value = cell.child("v").text();
        const auto style = cell.attribute("s").as_uint() < styles_.size()
                               ? styles_[cell.attribute("s").as_uint()]
                               : number_style::plain;
        auto& text = row.cells.back();
        if (type == "s" && value.as_uint() < strings_.size()) {
            text = strings_[value.as_uint()];
        } else if (type == "inlineStr") {
            text = text_of_runs(cell.child("is"));
        } else if (type == "b") {
            text = value.as_bool() ? "true" : "false";
        } else if (type != "n" || value.empty()) {
            text = value.get();
        } else if (style == number_style::date) {
            const auto day = day_zero_ + value.as_int();
            text = fmt::format("{}-{:02}-{:02}", day.year(), day.month(), day.day());
        } else if (style == number_style::percent) {
            text = fmt::format("{:.15g}%", value.as_double() * 100);
        } else {
            text = fmt::format("{:.15g}", value.as_double());
            if (style == number_style::formatted) {
                row.formatted.push_back(row.cells.size() - 1);
            }
        }
    }

    std::vector<std::string> strings_;
    std::vector<number_style> styles_;
    cctz::civil_day day_zero_{1899, 12, 30};
};

}  // namespace

std::vector<sheet> read_xlsx(const text_file& file) { return workbook(file).sheets(); }

}  // namespace countersign
