#include "kb/load/folder.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <map>
#include <set>

#include "kb/load/document.hpp"
#include "kb/load/faq_table.hpp"
#include "kb/starters.hpp"

namespace countersign {
namespace {

bool is_clutter(const std::filesystem::path& inside) {
    const auto name = boost::to_lower_copy(inside.filename().string());
    static const RE2 leftover(R"(thumbs\.db|desktop\.ini|.*\.(?:tmp|bak|old|orig))");
    return RE2::FullMatch(name, leftover) || (!inside.has_parent_path() && name.starts_with("readme"));
}

// Read as bytes, since the file is broken.
bool seems_to_set_rules(const std::filesystem::path& inside, std::string content) {
    static const RE2 key(R"((?im)^\W*(?:banned|notices) *:)", RE2::Latin1);
    std::erase(content, '\0');
    return content.empty() ? *inside.begin() == "rules" : RE2::PartialMatch(content, key);
}

// Of two files with one id, the one in service keeps it, or else the original and not "faq - Copy".
std::vector<std::filesystem::path> in_order_of_claim(std::vector<std::filesystem::path> paths,
                                                     std::span<const entry> earlier) {
    std::set<std::string> in_service;
    std::ranges::transform(earlier, std::inserter(in_service, in_service.end()), &entry::file);
    std::ranges::sort(paths, {}, [&](const std::filesystem::path& path) {
        return std::tuple(!in_service.contains(path.native()), path.native().size(), path.native());
    });
    return paths;
}

}  // namespace

std::vector<entry> read_kb_file(const std::filesystem::path& inside, const text_file& file) {
    static const std::map<std::string, source_type> layers{{"faq", source_type::faq},
                                                           {"facts", source_type::fact},
                                                           {"rules", source_type::rule},
                                                           {"cases", source_type::case_}};
    const auto layer = layers.find(inside.begin()->string());
    const auto extension = boost::to_lower_copy(inside.extension().string());
    if (layer == layers.end()) {
        throw input_error(file.name + ": knowledge goes in kb/faq, kb/facts, kb/rules or kb/cases");
    }
    const bool is_faq = layer->second == source_type::faq;
    const auto stem = inside.lexically_relative(layer->first).replace_extension().string();
    if (extension == ".md" || extension == ".markdown" || (extension == ".txt" && !is_faq)) {
        return read_document(file, is_faq ? stem : inside.string(), layer->second);
    }
    if (is_faq && (extension == ".csv" || extension == ".tsv" || extension == ".txt" ||
                   extension == ".xlsx" || extension == ".xls")) {
        return read_faq_table(file, stem);
    }
    throw input_error(file.name +
                      ": not a kind of file that is read; use Markdown (.md), or in kb/faq also CSV or xlsx");
}

void claim_ids(std::map<std::string, std::string>& file_of_id, const std::vector<entry>& entries) {
    for (const auto& read : entries) {
        if (const auto [other, is_new] = file_of_id.emplace(read.id, read.file); !is_new) {
            throw input_error(read.file, read.line,
                              fmt::format("the id `{}` is also used in {}", read.id, other->second));
        }
    }
}

kb_contents load_kb_folder(const std::filesystem::path& folder, std::span<const entry> earlier) {
    kb_contents loaded;
    std::map<std::string, std::string> file_of_id;
    std::map<std::filesystem::path, std::vector<entry>> by_file;
    const auto keep_earlier = [&](const auto& is_wanted) {
        for (const auto& one : earlier) {
            if (is_wanted(one) && file_of_id.emplace(one.id, one.file).second) {
                by_file[one.file].push_back(one);
            }
        }
    };
    const auto root = folder.lexically_normal();
    for (const auto& path : in_order_of_claim(files_below(root), earlier)) {
        const auto inside = path.lexically_relative(root);
        text_file file{path};
        try {
            if (!is_clutter(inside)) {
                file = read_file(path);
                auto entries = read_kb_file(inside, file);
                claim_ids(file_of_id, entries);
                by_file[path] = std::move(entries);
            }
        } catch (const input_error& fault) {
            loaded.faults.emplace_back(fault.what());
            if (seems_to_set_rules(inside, file.content)) {
                loaded.lost_rules = loaded.faults.back() +=
                    ". It may set bans or notices, so the server will not start without it";
            }
            std::erase_if(file_of_id, [&](const auto& claim) { return claim.second == file.name; });
            keep_earlier([&](const entry& one) { return one.file == file.name; });
        }
    }
    // The broken file may be one of these under a new name.
    keep_earlier([&](const entry& one) {
        return !loaded.lost_rules.empty() && !(one.banned_wording.empty() && one.notices.empty());
    });
    for (auto& [path, entries] : by_file) {
        std::ranges::move(entries, std::back_inserter(loaded.entries));
    }
    return loaded;
}

bool is_sample_text(const std::string& text) {
    static const auto texts = [] {
        std::set<std::string> found;
        for (const auto& [path, content] : shipped_starters()) {
            if (const auto at = path.find("/kb/"); at != std::string_view::npos) {
                for (const auto& read :
                     read_kb_file(path.substr(at + 4), {std::string(path), std::string(content)})) {
                    found.insert(read.answers.begin(), read.answers.end());
                    std::ranges::transform(read.chunks, std::inserter(found, found.end()), &chunk::text);
                }
            }
        }
        return found;
    }();
    return texts.contains(text);
}

}  // namespace countersign
