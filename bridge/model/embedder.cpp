#include "bridge/model/embedder.hpp"

#include <spdlog/spdlog.h>

#include "core/base/batches.hpp"
#include "core/guard/scanner.hpp"
#include "core/store/learning.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::chrono::seconds indexing_timeout(60);
constexpr std::size_t max_embedded_characters = 500;

// Some servers refuse a text that is longer than their batch, and no retry helps. Its start is better than
// nothing.
task<model_result<std::vector<bytes>>> embed_or_shorten(model_client& models,
                                                        std::vector<std::string> texts) {
    constexpr std::size_t short_enough = 120;
    auto vectors = co_await models.embed(texts, indexing_timeout);
    if (vectors ||
        (!vectors.error().cause.starts_with("HTTP 500") && !vectors.error().cause.starts_with("HTTP 400"))) {
        co_return vectors;
    }
    for (auto& text : texts) {
        text = first_characters(text, short_enough);
    }
    co_return co_await models.embed(texts, indexing_timeout);
}

}  // namespace

task<model_result<void>> embed_knowledge(desk& office, model_client& models) {
    const auto books = office.current_shop()->knowledge;
    const auto key_of = [&](const std::string& text) {
        return sha256({models.embedding_model(), "\n", text});
    };
    auto table = std::make_shared<embedding_table>(books->version());
    std::vector<std::string> texts;
    co_await office.compute([&] { texts = books->texts_to_embed(); });
    const auto missing = co_await office.read([&](txn& tx) {
        std::vector<std::size_t> absent;
        for (const auto& text : texts) {
            if (table->rows.emplace_back(store::find_embedding(tx.db, key_of(text)).value_or(bytes()))
                    .empty()) {
                absent.push_back(table->rows.size() - 1);
            }
        }
        return absent;
    });
    for (const auto numbers : batches_of(missing, model_client::max_texts_per_call)) {
        std::vector<std::string> batch;
        for (const auto number : numbers) {
            batch.push_back(texts[number]);
        }
        const auto vectors = co_await embed_or_shorten(models, batch);
        if (!vectors) {
            co_return vectors.error();
        }
        co_await office.write([&](txn& tx) {
            for (std::size_t index = 0; index < numbers.size(); ++index) {
                store::add_embedding(tx.db, key_of(batch[index]),
                                     table->rows[numbers[index]] = (*vectors)[index]);
            }
        });
    }
    office.change_shop([&](shop& business) { business.embeddings = table; });
    co_return model_result<void>();
}

task<std::vector<float>> similarities_to(const shop& business, model_client& models, std::string question,
                                         std::chrono::milliseconds timeout) {
    auto masked =
        trim(first_characters(mask_amounts(*business.lexicon, question, masking::prices_and_bare_numbers),
                              max_embedded_characters));
    if (!business.embeddings_ready() || masked.empty()) {
        co_return std::vector<float>();
    }
    const auto vectors = co_await models.embed({std::move(masked)}, timeout);
    if (!vectors) {
        spdlog::warn("searching without embeddings: {}", vectors.error().cause);
        co_return std::vector<float>();
    }
    co_return business.embeddings->similarities(vectors->front());
}

task<std::chrono::milliseconds> embedder::step() {
    constexpr std::chrono::seconds retry_after(10);
    if (office_.current_shop()->embeddings_ready()) {
        co_return until_woken;
    }
    if (current_time() >= retry_at_) {
        if (const auto done = co_await embed_knowledge(office_, models_); done) {
            spdlog::info("the knowledge is embedded");
        } else {
            spdlog::warn("cannot embed the knowledge, and will try again: {}", done.error().cause);
            retry_at_ = current_time() + retry_after;
        }
    }
    co_return retry_at_ - current_time();
}

}  // namespace countersign
