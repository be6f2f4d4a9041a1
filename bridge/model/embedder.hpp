#pragma once

#include "bridge/desk.hpp"
#include "bridge/model/client.hpp"
#include "bridge/worker.hpp"

namespace countersign {

// Gives the shop the embeddings of its current knowledge. They are stored by content and model, so only
// changed text is sent. Until then, search goes without.
task<model_result<void>> embed_knowledge(desk& office, model_client& models);

// The question's similarities for a search, or none if the embeddings or the model are not at hand.
task<std::vector<float>> similarities_to(const shop& business, model_client& models, std::string question,
                                         std::chrono::milliseconds timeout);

class embedder : public worker {
public:
    embedder(const asio::any_io_executor& executor, desk& office, model_client& models)
        : worker(executor), office_(office), models_(models) {}

private:
    task<std::chrono::milliseconds> step() override;

    desk& office_;
    model_client& models_;
    instant retry_at_;
};

}  // namespace countersign
