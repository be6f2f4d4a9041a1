#include "core/text/language_pack.hpp"

#include <fmt/core.h>
#include <re2/re2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "config/embedded.hpp"
#include "config/yaml.hpp"
#include "core/text/fold.hpp"

namespace countersign {
namespace {

void add_to_pack(language_pack& pack, const yaml_value& root) {
    root.allow_keys({"script", "spaced", "markers", "phrases", "intents", "exceptions", "fillers"});
    if (!root["script"].missing()) {
        pack.script = root["script"].text();
    }
    if (u_getPropertyValueEnum(UCHAR_SCRIPT, pack.script.c_str()) == UCHAR_INVALID_CODE) {
        root["script"].refuse("`script` must name a writing system, such as Latin, Devanagari or Han");
    }
    pack.spaced = root["spaced"].flag(pack.spaced);
    for (const auto& line : root["markers"].texts()) {
        std::vector<std::string> words;
        boost::split(words, boost::trim_copy(fold_to_words(line)), boost::is_space());
        pack.markers.insert(pack.markers.end(), words.begin(), words.end());
    }
    root["phrases"].allow_keys(names_of<phrase>());
    for (const auto& [name, text] : root["phrases"].entries()) {
        pack.phrases[from_name<phrase>(name).value()] = text.text();
    }
    for_each_name<phrase>([&](phrase needed, std::string_view name) {
        if (pack.phrases[needed].empty()) {
            root["phrases"].refuse(fmt::format("`phrases` needs a `{}` text", name));
        }
    });
    auto intents = names_of<intent>();
    intents.resize(static_cast<std::size_t>(intent::other));
    root["intents"].allow_keys(intents);
    for (const auto& [name, patterns] : root["intents"].entries()) {
        add_patterns(pack.patterns[from_name<intent>(name).value()], patterns);
    }
    add_patterns(pack.exceptions, root["exceptions"]);
    add_patterns(pack.fillers, root["fillers"]);
}

}  // namespace

void add_patterns(std::vector<std::string>& patterns, const yaml_value& given) {
    for (const auto& item : given.items()) {
        const RE2 checked(fold_pattern(item.text()), RE2::Quiet);
        if (!checked.ok()) {
            item.refuse(fmt::format("not a valid pattern: {}", checked.error()));
        }
        if (RE2::FullMatch("", checked)) {
            item.refuse("this pattern matches every message");
        }
        patterns.push_back("(?i:" + checked.pattern() + ")");
    }
}

std::shared_ptr<const RE2> compile_patterns(const std::string& source) {
    RE2::Options options(RE2::Quiet);
    options.set_never_capture(true);
    options.set_max_mem(16 << 20);
    auto compiled = std::make_shared<const RE2>(source, options);
    if (!compiled->ok()) {
        throw input_error("the language packs' patterns do not compile together: " + compiled->error());
    }
    return compiled;
}

std::vector<pack_file> pack_files(const std::filesystem::path& instance, std::string_view file_name,
                                  pack_source source) {
    std::vector<pack_file> found;
    const auto add = [&](const std::filesystem::path& relative, const auto& load) {
        const auto code = *relative.begin();
        const auto inside = relative.lexically_relative(code);
        if (!inside.empty() && *inside.begin() == file_name) {
            found.push_back({code.string(), inside, load()});
        }
    };
    for (const auto& shipped :
         source == pack_source::shop ? decltype(shipped_config())() : shipped_config()) {
        add(std::filesystem::path(shipped.path).lexically_relative("languages"),
            [&] { return text_file{"built-in " + std::string(shipped.path), std::string(shipped.content)}; });
    }
    if (source == pack_source::shipped) {
        return found;
    }
    const auto folder = instance / "config/languages";
    for (const auto& path : files_below(folder)) {
        add(path.lexically_relative(folder), [&] { return read_file(path); });
    }
    return found;
}

std::vector<language_pack> load_language_packs(const std::filesystem::path& instance) {
    std::vector<language_pack> packs;
    for (const auto& found : pack_files(instance, "pack.yaml")) {
        const auto known = std::find_if(packs.begin(), packs.end(),
                                        [&](const auto& pack) { return pack.code == found.code; });
        add_to_pack(known == packs.end() ? packs.emplace_back(language_pack{found.code}) : *known,
                    yaml_value(found.file));
    }
    return packs;
}

}  // namespace countersign
