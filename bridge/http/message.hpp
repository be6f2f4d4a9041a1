#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bridge/async.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

// Plain requests and responses, so that only the server and the client compile Beast.
namespace countersign::http {

struct header_list : std::vector<std::pair<std::string, std::string>> {
    using vector::vector;
    // Ignores case; empty if absent.
    std::string_view get(std::string_view name) const;
};

struct request {
    std::string method;
    std::string path;
    std::map<std::string, std::string, std::less<>> query;
    header_list headers;
    std::string body;
    std::string peer;

    // Empty if absent.
    std::string_view parameter(std::string_view name) const;
};

struct response {
    static constexpr int hang_up = 0;  // as a status: close the connection without answering

    int status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
    header_list headers;
    // Sent from disk in place of `body`.
    std::filesystem::path file;
    std::uint64_t file_offset = 0;
    std::uint64_t file_length = 0;
    // Or sent as it comes: each call gives more, which may be empty, until one gives nothing.
    std::function<task<std::optional<std::string>>()> next_piece;
    std::shared_ptr<void> held;  // released once the response has gone
};

response json_response(const json& value, int status = 200);

// An RFC 9457 problem document.
response problem_response(int status, std::string_view detail);
response problem_response(const problem& refused);

std::string percent_encode(std::string_view text);

struct form_file {
    std::string field;
    std::string filename;
    std::string mime_type;
    std::string_view content;
};

// Gives the content type and the body of a multipart form.
std::pair<std::string, std::string> multipart_form(const header_list& fields, const form_file& file);

}  // namespace countersign::http
