#include "bridge/http/pages.hpp"

#include "core/base/crypto.hpp"

namespace countersign::http {

pages::pages(std::span<const embedded_file> files, std::initializer_list<std::string_view> names) {
    for (const auto name : names) {
        pages_.push_back(
            {std::string(name), content_of(files, name), content_of(files, std::string(name) + ".gz")});
    }
}

std::optional<response> pages::answer(const request& asked) {
    static const std::map<std::string, std::string> types{
        {".html", "text/html"}, {".js", "text/javascript"}, {".css", "text/css"}, {".svg", "image/svg+xml"}};
    const auto found = std::find_if(pages_.begin(), pages_.end(), [&](const page& one) {
        return asked.path == "/" || asked.path == "/" + one.name;
    });
    if (found == pages_.end() || (asked.method != "GET" && asked.method != "HEAD")) {
        return std::nullopt;
    }
    if (found->tag.empty()) {
        found->tag = "W/\"" + to_hex(sha256({found->compressed})).substr(0, 16) + '"';
    }
    response served{
        .content_type = types.at(std::filesystem::path(found->name).extension()) + "; charset=utf-8",
        .headers = {
            {"Content-Security-Policy",
             "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src "
             "'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
            {"Referrer-Policy", "no-referrer"},
            {"Cross-Origin-Opener-Policy", "same-origin"},
            {"Cache-Control", "no-cache"},
            {"Vary", "Accept-Encoding"},
            {"ETag", found->tag}}};
    if (asked.headers.get("If-None-Match") == found->tag) {
        served.status = 304;
    } else if (asked.headers.get("Accept-Encoding").find("gzip") == std::string_view::npos) {
        served.body = found->plain;
    } else {
        served.body = found->compressed;
        served.headers.emplace_back("Content-Encoding", "gzip");
    }
    return served;
}

}  // namespace countersign::http
