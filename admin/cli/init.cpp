#include <fmt/core.h>

#include "admin/cli/commands.hpp"
#include "admin/server/notary.hpp"
#include "core/base/json.hpp"
#include "kb/starters.hpp"

namespace countersign::cli {
namespace {

// Turns the sample's commented line for a setting into a real one.
void fill_in(std::string& sample, std::string_view option, std::string_view key, const value_form& form,
             const std::string& value) {
    if (value.empty()) {
        return;
    }
    if (!form.accepts(value)) {
        throw input_error(fmt::format("{} must be {}", option, form.expected));
    }
    const auto begin = sample.find(fmt::format("# {}:", key));
    sample.replace(begin, sample.find('\n', begin) - begin, fmt::format("{}: {}", key, to_text(value)));
}

}  // namespace

void init(const folder& target, const init_options& options) {
    std::map<folder, std::string> files;
    for (const auto& starter : {std::string("empty"), options.starter}) {
        for (const auto& [path, content] : shipped_starters()) {
            if (*folder(path).begin() == starter) {
                files[folder(path).lexically_relative(starter)] = content;
            }
        }
    }
    auto& sample = files["config/settings.yaml"];
    sample = content_of(shipped_config(), "settings.sample.yaml");
    fill_in(sample, "--time-zone", "time_zone", forms::time_zone, options.time_zone);
    fill_in(sample, "--hours", "hours", forms::hours, options.hours);
    fill_in(sample, "--public-url", "public_url", forms::link, options.public_url);

    for (const auto& [path, content] : files) {
        if (std::filesystem::exists(target / path)) {
            throw input_error(
                fmt::format("{} already exists, so nothing was changed", (target / path).string()));
        }
    }
    for (const auto* part : {"kb/faq", "kb/facts", "kb/rules", "kb/cases", "certs"}) {
        std::filesystem::create_directories(target / part);
    }
    for (const auto& [path, content] : files) {
        write_file(target / path, content);
    }
    notary(instance(target)).sign();
}

}  // namespace countersign::cli
