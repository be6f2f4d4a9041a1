#pragma once

#include <memory>
#include <pugixml.hpp>
#include <set>

#include "config/files.hpp"

struct zip;

namespace countersign {

// A workbook or a Word document: zipped XML. Every function throws input_error.
class office_file {
public:
    // `file` must outlive it. `what` names it in errors.
    office_file(const text_file& file, std::string_view what);

    // Empty if there is no such part.
    pugi::xml_document part(const std::string& path);
    std::set<std::string> parts_matching(const char* pattern) const;

    // Counts against the limit on its unpacked size.
    void spend(std::size_t size);
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    static constexpr std::size_t max_unpacked_megabytes = 64;

    std::string subject_;
    std::shared_ptr<zip> archive_;
    std::size_t remaining_ = max_unpacked_megabytes << 20U;
};

}  // namespace countersign
