#include "core/text/office_file.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <zip.h>
#include <map>

#include "core/text/sheet.hpp"
#include "core/text/unicode.hpp"

namespace countersign {

office_file::office_file(const text_file& file, std::string_view what)
    : subject_(fmt::format("{}: the {}", file.name, what)) {
    auto* source = zip_source_buffer_create(file.content.data(), file.content.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
    if (!archive_) {
        zip_source_free(source);
        refuse("is damaged");
    }
}

void office_file::refuse(std::string_view cause) const {
    throw input_error(fmt::format("{} {}", subject_, cause));
}

pugi::xml_document office_file::part(const std::string& path) {
    pugi::xml_document document;
    zip_stat_t listed{};
    if (zip_stat(archive_.get(), path.c_str(), ZIP_FL_NOCASE, &listed) != 0) {
        return document;
    }
    spend(listed.size);
    std::string xml(listed.size, '\0');
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> opened(
        zip_fopen_index(archive_.get(), listed.index, 0), zip_fclose);
    if (!opened || zip_fread(opened.get(), xml.data(), xml.size()) != std::ssize(xml) ||
        !document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single)) {
        refuse("is damaged");
    }
    return document;
}

std::set<std::string> office_file::parts_matching(const char* pattern) const {
    const RE2 wanted(pattern);
    std::set<std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        if (const auto* name = zip_get_name(archive_.get(), index, 0); name && RE2::FullMatch(name, wanted)) {
            names.insert(name);
        }
    }
    return names;
}

void office_file::spend(std::size_t size) {
    if (size > remaining_) {
        refuse(fmt::format("unpacks to more than the limit of {} MB", max_unpacked_megabytes));
    }
    remaining_ -= size;
}

std::string text_in_file(const text_file& file) {
    if (file.content.starts_with("%PDF") || file.content.starts_with("{\\rtf") ||
        file.content.starts_with("\xD0\xCF\x11\xE0")) {
        throw input_error(file.name +
                          ": PDF, RTF and older Office files are not read; save it as .docx, .xlsx or text");
    }
    if (!file.content.starts_with("PK\3\4")) {
        return decode_text_file(file);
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
        return text.erase(0, 1);
    }
    if (opened.parts_matching("xl/.*").empty()) {
        opened.refuse("is not a .docx or .xlsx file; save it as one, or as text");
    }
    for (const auto& table : read_xlsx(file)) {
        for (const auto& row : table.rows) {
            text += fmt::format("{}\n", fmt::join(row.cells, "\t"));
        }
    }
    return text;
}

}  // namespace countersign
