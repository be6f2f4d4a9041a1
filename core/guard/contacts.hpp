#pragma once

#include <string>
#include <vector>

#include "core/guard/figure.hpp"

namespace countersign {

// A link, address, phone number, payment id or code.
struct contact {
    std::size_t begin = 0;  // bytes of the text as written
    std::size_t end = 0;
    std::string key;  // equal for two spellings of the same one
};

std::vector<contact> scan_contacts(std::string_view text);

// The digits of a phone number or a code are not figures of their own.
std::vector<figure> figures_outside(const std::vector<contact>& contacts, std::vector<figure> figures);

}  // namespace countersign
