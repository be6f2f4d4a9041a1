#pragma once

#include <string>
#include <vector>

namespace countersign {

// A link, address, phone number, payment id or code.
struct contact {
    std::size_t begin = 0;  // bytes of the text as written
    std::size_t end = 0;
    std::string key;  // equal for two spellings of the same one
};

std::vector<contact> scan_contacts(std::string_view text);

}  // namespace countersign
