#include "core/text/document_text.hpp"

#include <fmt/core.h>

#include "core/text/office_file.hpp"
#include "core/text/sheet.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

std::string column_letters(std::size_t index) {
    constexpr std::size_t letters = 26;
    return (index < letters ? "" : column_letters(index / letters - 1)) +
           static_cast<char>('A' + index % letters);
}

document_text text_in_workbook(const text_file& file) {
    // A longer text is refused, so its cells need no names.
    constexpr std::size_t max_named_cells = 200'000;
    document_text read;
    for (const auto& table : read_xlsx(file)) {
        for (const auto& row : table.rows) {
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                read.text += column == 0 ? "" : "\t";
                if (!row.cells[column].empty() && read.cells.size() < max_named_cells) {
                    read.cells[read.text.size()] =
                        fmt::format("{}!{}{}", table.name, column_letters(column), row.line);
                }
                read.text += row.cells[column];
            }
            read.text += '\n';
        }
        // Each sheet has headings of its own.
        read.text += '\n';
    }
    return read;
}

}  // namespace

std::string document_text::cell_at(std::size_t offset) const {
    const auto after = cells.upper_bound(offset);
    return after == cells.begin() ? "" : std::prev(after)->second;
}

document_text text_in_file(const text_file& file) {
    if (file.content.starts_with("%PDF") || file.content.starts_with("{\\rtf") ||
        file.content.starts_with("\xD0\xCF\x11\xE0")) {
        throw input_error(file.name +
                          ": PDF, RTF and older Office files are not read; save it as .docx, .xlsx or text");
    }
    if (!file.content.starts_with("PK\3\4")) {
        return {decode_text_file(file)};
    }
    std::string text;
    office_file opened(file, "document");
    for (const auto& name :
         opened.parts_matching(R"(word/(?:document|header\d*|footer\d*|footnotes|endnotes)\.xml)")) {
        const auto part = opened.part(name);
        // A text box is stored twice, the second time for older readers.
        for (const auto& found :
             part.select_nodes("//*[self::w:p or self::w:t or self::w:br or self::w:noBreakHyphen or "
                               "self::w:tab[parent::w:r]][not(ancestor::mc:Fallback)]")) {
            const std::string_view element = found.node().name();
            static const std::map<std::string_view, const char*> marks{
                {"w:p", "\n"}, {"w:br", "\n"}, {"w:tab", "\t"}, {"w:noBreakHyphen", "-"}};
            text += element == "w:t" ? found.node().child_value() : marks.at(element);
        }
    }
    if (!text.empty()) {
        return {text.erase(0, 1)};
    }
    if (opened.parts_matching("xl/.*").empty()) {
        opened.refuse("is not a .docx or .xlsx file; save it as one, or as text");
    }
    return text_in_workbook(file);
}

}  // namespace countersign
