#pragma once

#include "bridge/channel.hpp"
#include "bridge/desk.hpp"
#include "bridge/pipeline.hpp"

namespace countersign {

// "Up to 3 MB" is WhatsApp's own limit.
constexpr std::size_t max_webhook_bytes = 4 << 20;

http::response health_of(const desk& office);

// All that the public listener serves.
task<http::response> handle_webhook(http::request& asked, const channel_map& channels, desk& office,
                                    pipeline& worker);

}  // namespace countersign
