#include "core/routing/retraining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text/fold.hpp"

namespace countersign {
namespace {

// A shop's example must outweigh the many shipped ones near it.
constexpr std::size_t lesson_weight = 8;
constexpr int training_rounds = 3;

bytes digest_of_model(const intent_model& model) { return sha256({model.weights()}); }

bool catches(const classifier& router, const std::string& text) {
    return is_price(router.classify(text).intent);
}

// The shipped examples, less any that the shop has labelled itself, then the shop's, the latest label
// winning.
std::vector<example> training_set(const lessons& taught) {
    std::map<std::string, const example*> own;
    for (const auto& lesson : taught.examples) {
        own[fold_to_words(lesson.text)] = &lesson;
    }
    auto examples = load_examples({}, pack_source::shipped);
    std::erase_if(examples,
                  [&](const example& shipped) { return own.contains(fold_to_words(shipped.text)); });
    for (const auto& [words, lesson] : own) {
        examples.insert(examples.end(), lesson_weight, *lesson);
    }
    return examples;
}

}  // namespace

lessons lessons::gather(const std::filesystem::path& instance, std::vector<example> corrections) {
    lessons taught{load_examples(instance, pack_source::shop)};
    std::move(corrections.begin(), corrections.end(), std::back_inserter(taught.examples));
    for (const auto& path : files_below(instance / "config/checks")) {
        auto labelled = read_labelled_messages(read_file(path));
        std::move(labelled.begin(), labelled.end(), std::back_inserter(taught.checks));
    }
    return taught;
}

bytes lessons::digest() const {
    bytes running;
    for (const auto& lesson : examples) {
        running = sha256({as_text(running), name_of(lesson.intent), lesson.text});
    }
    for (const auto& check : checks) {
        running = sha256({as_text(running), check.price ? "+" : "-", check.text});
    }
    return running;
}

intent_model model_in_service(const std::optional<store::router_state>& stored, const intent_model& shipped) {
    if (!stored || !intent_model::fits(as_text(stored->weights)) ||
        stored->base != digest_of_model(shipped)) {
        return shipped;
    }
    const auto weights = std::make_shared<const std::string>(as_text(stored->weights));
    return intent_model(*weights, weights);
}

std::optional<store::router_state> retrain(const std::optional<store::router_state>& stored,
                                           const lessons& taught, const classifier& current,
                                           const intent_model& shipped) {
    if (!stored && taught.examples.empty()) {
        return std::nullopt;
    }
    store::router_state next{digest_of_model(shipped), taught.digest()};
    if (stored && stored->base == next.base && stored->tried == next.tried) {
        return std::nullopt;
    }
    if (taught.examples.empty()) {
        return next;
    }
    auto examples = training_set(taught);
    const auto distinct = examples.size();
    for (int round = 1;; ++round) {
        const auto weights = intent_model::train(examples);
        const auto candidate = current.with_model(intent_model(weights));
        const auto lost = [&](const std::string& text) {
            return !catches(candidate, text) && catches(current, text);
        };
        // Lost examples are stressed and trained on again. The checks stay unseen.
        std::size_t lost_examples = 0;
        for (std::size_t index = 0; index < distinct; ++index) {
            if (const auto missed = examples[index]; is_price(missed.intent) && lost(missed.text)) {
                examples.insert(examples.end(), lesson_weight, missed);
                ++lost_examples;
            }
        }
        if (lost_examples > 0 && round < training_rounds) {
            continue;
        }
        const auto lost_checks =
            std::count_if(taught.checks.begin(), taught.checks.end(),
                          [&](const labelled_message& check) { return check.price && lost(check.text); });
        if (lost_examples == 0 && lost_checks == 0) {
            next.weights.assign(weights.begin(), weights.end());
        } else {
            next.refusal = fmt::format(
                "it missed {} price examples and {} price checks that the model in service catches",
                lost_examples, lost_checks);
            next.weights = stored && stored->base == next.base ? stored->weights : bytes();
        }
        return next;
    }
}

}  // namespace countersign
