#pragma once

#include <set>

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "bridge/model/client.hpp"
#include "bridge/worker.hpp"
#include "core/store/media.hpp"

namespace countersign {

// Downloads customers' files, has voice notes transcribed, and deletes the files of erased customers.
// The message is already stored and with a person, so no failure here loses it.
class media_fetcher : public worker {
public:
    media_fetcher(const asio::any_io_executor& executor, const channel_map& channels, desk& office,
                  http::client& client, const section& general)
        : worker(executor), channels_(channels), office_(office), client_(client), speech_(general) {}

private:
    task<std::chrono::milliseconds> step() override;
    task<> handle(media_file file);
    task<download> fetch(media_file& file);
    task<> transcribe(const media_file& file);

    const channel_map& channels_;
    desk& office_;
    http::client& client_;
    model_client speech_;
    std::set<row_id> in_flight_;
    asio::thread_pool disk_{1};
};

}  // namespace countersign
