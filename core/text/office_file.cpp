#include "core/text/office_file.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <zip.h>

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

}  // namespace countersign
