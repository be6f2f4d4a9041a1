#include <cctz/civil_time.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "core/text/office_file.hpp"
#include "core/text/sheet.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_name_characters = 31;  // as in Excel
constexpr std::size_t max_columns = 64;

enum class number_style { plain, date, date_and_time, percent, formatted };

number_style style_of(int format_id, const std::string& code) {
    static const RE2 decoration(R"("[^"]*"|\[[^\]]*\]|\\.)");
    auto bare = code;
    RE2::GlobalReplace(&bare, decoration, "");
    const auto within = [&](int first, int last) { return format_id >= first && format_id <= last; };
    if (code.empty() ? within(14, 17) || format_id == 22 || within(27, 31) || within(57, 58)
                     : bare.find_first_of("yYdD") != std::string::npos) {
        return format_id == 22 || bare.find_first_of("hH") != std::string::npos ? number_style::date_and_time
                                                                                : number_style::date;
    }
    if (code.empty() ? within(9, 10) : bare.find('%') != std::string::npos) {
        return number_style::percent;
    }
    return (code.empty() ? within(0, 1) || format_id == 49 : code == "General" || code == "@")
               ? number_style::plain
               : number_style::formatted;
}

bool strikes_through(const pugi::xml_node& font) {
    return font.child("strike") && font.child("strike").attribute("val").as_bool(true);
}

struct cell_style {
    number_style number = number_style::plain;
    bool is_crossed_out = false;
};

struct rich_text {
    std::string text;
    bool is_crossed_out = false;  // any of it
};

// Rich text is split into runs. Phonetic guides are not part of it.
rich_text text_of_runs(const pugi::xml_node& item) {
    rich_text read{item.child_value("t")};
    for (const auto& run : item.children("r")) {
        read.text += run.child_value("t");
        read.is_crossed_out = read.is_crossed_out || strikes_through(run.child("rPr"));
    }
    boost::erase_all(read.text, "_x000D_");
    return read;
}

bool hides_link(const std::string& text, const std::string& target) {
    constexpr std::size_t longest_address = 2083;  // as in Excel
    static const RE2 address(R"((?i)(?:https?://|mailto:)(?:www\.)?(.+?)/?)");
    std::string shown;
    return RE2::FullMatch(target.substr(0, longest_address), address, &shown) &&
           !boost::icontains(text, shown);
}

using string_map = std::map<std::string, std::string>;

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
        std::vector<bool> striking;
        for (const auto& font : styles.child("styleSheet").child("fonts").children("font")) {
            striking.push_back(strikes_through(font));
        }
        for (const auto& style : styles.child("styleSheet").child("cellXfs").children("xf")) {
            const auto format = style.attribute("numFmtId").as_int();
            const auto font = style.attribute("fontId").as_uint();
            styles_.push_back({style_of(format, codes[format]), font < striking.size() && striking[font]});
        }
    }

    std::vector<sheet> sheets() {
        const auto book = part("xl/workbook.xml");
        auto targets = targets_from("xl/workbook.xml");
        if (book.child("workbook").child("workbookPr").attribute("date1904").as_bool()) {
            day_zero_ = cctz::civil_day(1904, 1, 1);
        }
        std::vector<sheet> found;
        for (const auto& listed : book.child("workbook").child("sheets").children("sheet")) {
            const auto& target = targets[listed.attribute("r:id").value()];
            if (std::string_view(listed.attribute("state").as_string("visible")) == "visible") {
                found.push_back(read_sheet(target.starts_with('/') ? target.substr(1) : "xl/" + target));
                found.back().name =
                    first_characters(to_valid_utf8(listed.attribute("name").value()), max_name_characters);
                RE2::GlobalReplace(&found.back().name, R"(\pC)", "");
            }
        }
        return found;
    }

private:
    // What a part refers to, by id.
    string_map targets_from(const std::filesystem::path& path) {
        const auto listed = part(path.parent_path() / "_rels" / (path.filename() += ".rels"));
        string_map targets;
        for (const auto& link : listed.document_element()) {
            targets[link.attribute("Id").value()] = link.attribute("Target").value();
        }
        return targets;
    }

    sheet read_sheet(const std::string& path) {
        const auto document = part(path);
        auto targets = targets_from(path);
        string_map link_ids;  // by cell
        for (const auto& link : document.child("worksheet").child("hyperlinks")) {
            link_ids[link.attribute("ref").value()] = link.attribute("r:id").value();
        }
        // A filter hides rows only from view.
        const bool is_filtered = document.child("worksheet").child("autoFilter") ||
                                 document.child("worksheet").child("tableParts");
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
                    if (const auto link = link_ids.find(cell.attribute("r").value());
                        link != link_ids.end() && hides_link(row.cells.back(), targets[link->second])) {
                        row.doubts[row.cells.size() - 1] =
                            "has a link that its text does not show; type the address, or remove the link";
                    }
                    if (element.attribute("hidden").as_bool() && !is_filtered) {
                        row.doubts[row.cells.size() - 1] = "is in a hidden row; show the row, or delete it";
                    }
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
        const auto [style, is_crossed_out] = cell.attribute("s").as_uint() < styles_.size()
                                                 ? styles_[cell.attribute("s").as_uint()]
                                                 : cell_style();
        const auto runs = type == "s" && value.as_uint() < strings_.size() ? strings_[value.as_uint()]
                                                                           : text_of_runs(cell.child("is"));
        if (is_crossed_out || runs.is_crossed_out) {
            row.doubts[row.cells.size() - 1] = "has crossed-out text; delete it, or clear the format";
        }
        auto& text = row.cells.back();
        if (type == "s" || type == "inlineStr") {
            text = runs.text;
        } else if (type == "b") {
            text = value.as_bool() ? "true" : "false";
        } else if (type != "n" || value.empty()) {
            text = value.get();
        } else if (style == number_style::date || style == number_style::date_and_time) {
            const auto day = day_zero_ + value.as_int();
            text = fmt::format("{}-{:02}-{:02}", day.year(), day.month(), day.day());
            constexpr int minutes_a_day = 24 * 60;
            if (const auto minutes = std::lround((value.as_double() - value.as_int()) * minutes_a_day);
                style == number_style::date_and_time && minutes > 0 && minutes < minutes_a_day) {
                text += fmt::format(" {:02}:{:02}", minutes / 60, minutes % 60);
            }
        } else if (style == number_style::percent) {
            text = fmt::format("{:.15g}%", value.as_double() * 100);
        } else {
            text = fmt::format("{:.15g}", value.as_double());
            if (style == number_style::formatted) {
                row.doubts[row.cells.size() - 1] = fmt::format(
                    "is a formatted number, stored as {}; set the cell's format to Text and type it again",
                    text);
            }
        }
    }

    std::vector<rich_text> strings_;
    std::vector<cell_style> styles_;
    cctz::civil_day day_zero_{1899, 12, 30};
};

}  // namespace

std::vector<sheet> read_xlsx(const text_file& file) { return workbook(file).sheets(); }

}  // namespace countersign
