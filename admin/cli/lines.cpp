#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "core/base/json.hpp"

namespace countersign::cli {
namespace {

// One JSON line out for each line in. Output is flushed only when the next read would wait.
template <class Answer>
void answer_each_line(Answer answer) {
    std::cin.tie(nullptr);
    for (std::string line; std::getline(std::cin, line);) {
        if (line.ends_with('\r')) {
            line.pop_back();
        }
        std::cout << to_text(answer(line)) << '\n';
        if (std::cin.rdbuf()->in_avail() <= 0) {
            std::cout.flush();
        }
    }
}

}  // namespace

void classify(const folder& home) {
    const classifier reader(load_language_packs(instance(home).folder()));
    answer_each_line([&](const std::string& line) {
        const auto found = reader.classify(line);
        return json{
            {"intent", found.intent}, {"price", is_price(found.intent)}, {"language", found.language}};
    });
}

}  // namespace countersign::cli
