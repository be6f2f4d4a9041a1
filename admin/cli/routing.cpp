#include <fmt/core.h>

#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/cli/lines.hpp"
#include "admin/server/instance.hpp"
#include "core/guard/scanner.hpp"
#include "core/routing/retraining.hpp"
#include "core/store/connection.hpp"

namespace countersign::cli {
namespace {

// As the server has it, or would once it had seen the shop's latest examples.
classifier current_classifier(const instance& home) {
    auto database = home.open_database();
    auto stored = store::load_router(database);
    const classifier before(load_language_packs(home.folder()), model_in_service(stored, shipped_router()));
    if (auto next = retrain(stored, lessons::gather(home.folder(), store::corrections(database)), before,
                            shipped_router())) {
        stored = database.transact([&](store::connection& db) {
            store::save_router(db, *next);
            return next;
        });
    }
    if (stored && !stored->refusal.empty()) {
        std::cerr << "The retrained model is not in service: " << stored->refusal << ".\n";
    }
    return before.with_model(model_in_service(stored, shipped_router()));
}

}  // namespace

void classify(const folder& home) {
    const auto reader = current_classifier(instance(home));
    answer_each_line([&](const std::string& line) {
        const auto found = reader.classify(line);
        return json{
            {"intent", found.intent}, {"price", is_price(found.intent)}, {"language", found.language}};
    });
}

void check_classifier(const folder& home, const folder& file) {
    const auto labelled = read_labelled_messages(read_file(file));
    const auto reader = current_classifier(instance(home));
    std::size_t wrong = 0;
    for (const auto& [line, text, price, expected] : labelled) {
        // The five price intents all go to sales, so one for another is no fault.
        if (const auto found = reader.classify(text).intent;
            is_price(found) != price ||
            (!price && expected && expected != found && expected != intent::other)) {
            std::cout << fmt::format("{}:{}: expected {}, got {}: {}\n", file.string(), line,
                                     expected ? name_of(*expected) : (price ? "price" : "not price"),
                                     name_of(found), to_text(text));
            ++wrong;
        }
    }
    std::cout << fmt::format("{} of {} messages are routed as labelled.\n", labelled.size() - wrong,
                             labelled.size());
    if (wrong > 0 || labelled.empty()) {
        throw std::runtime_error(labelled.empty() ? "the file holds no messages"
                                                  : fmt::format("{} are not", wrong));
    }
}

void scan(const folder& home) {
    const lexicon words(instance(home).folder());
    answer_each_line([&](const std::string& line) {
        auto figures = json::array();
        for (const auto& found : scan_figures(words, line)) {
            auto& shown = figures.emplace_back(json::object());
            shown["kind"] = found.kind;
            shown["text"] = line.substr(found.begin, found.end - found.begin);
            shown["value"] = found.value;
            shown["unit"] = found.unit;
            if (found.upper != 0) {
                shown["up_to"] = found.upper;
            }
        }
        json answer;
        answer["figures"] = std::move(figures);
        return answer;
    });
}

}  // namespace countersign::cli
