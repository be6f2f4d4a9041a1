#pragma once

#include "bridge/http/message.hpp"
#include "config/embedded.hpp"

namespace countersign::http {

// Serves embedded files, each of which has a copy named NAME.gz, under a strict content security policy.
class pages {
public:
    // The first of `names` is also served at the root.
    pages(std::span<const embedded_file> files, std::initializer_list<std::string_view> names);

    // Nothing if the request is for none of them.
    std::optional<response> answer(const request& asked);

private:
    struct page {
        std::string name;
        std::string_view plain;
        std::string_view compressed;
        std::string tag;  // worked out on first use, so that an unused console takes no memory
    };
    std::vector<page> pages_;
};

}  // namespace countersign::http
