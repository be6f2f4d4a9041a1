#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "config/files.hpp"
#include "core/routing/intent.hpp"

namespace re2 {
class RE2;
}

namespace countersign {

class yaml_value;

BOOST_DEFINE_ENUM_CLASS(phrase, holding, greeting, rate)

// One language's data. Patterns are RE2, already folded, and match the output of `fold_to_words`.
struct language_pack {
    std::string code;
    std::string script;                // ICU's name, such as Latin
    bool spaced = true;                // whether patterns match whole words only
    std::vector<std::string> markers;  // words that tell it from other languages in its script
    std::map<phrase, std::string> phrases;
    std::map<intent, std::vector<std::string>> patterns;
    std::vector<std::string> exceptions;  // wording that rules must not see, such as "feel free"
    std::vector<std::string> fillers;     // words that leave small talk small
};

// The files of the shipped packs, then the shop's own under config/languages, named CODE/FILE.
struct pack_file {
    std::string code;
    std::filesystem::path path;
    text_file file;
};
enum class pack_source { all, shipped, shop };
std::vector<pack_file> pack_files(const std::filesystem::path& instance, std::string_view file_name,
                                  pack_source source = pack_source::all);

// A shop's file adds to the shipped pack of the same code. Throws input_error.
std::vector<language_pack> load_language_packs(const std::filesystem::path& instance);

// Folds and checks each pattern, refusing a wrong one with its line.
void add_patterns(std::vector<std::string>& patterns, const yaml_value& given);
std::shared_ptr<const re2::RE2> compile_patterns(const std::string& source);

}  // namespace countersign
