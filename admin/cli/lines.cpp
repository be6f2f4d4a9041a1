#include "admin/cli/lines.hpp"

#include <iostream>

namespace countersign::cli {

void answer_each_line(const std::function<json(const std::string&)>& answer) {
    std::cin.tie(nullptr);
    for (std::string line; std::getline(std::cin, line);) {
        if (line.ends_with('\r')) {
            line.pop_back();
        }
        std::cout << to_text(answer(line)) << '\n';
        // Only when the next read would wait, so that both a pipe and a person are served well.
        if (std::cin.rdbuf()->in_avail() <= 0) {
            std::cout.flush();
        }
    }
}

}  // namespace countersign::cli
