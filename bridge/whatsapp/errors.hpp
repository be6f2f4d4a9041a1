#pragma once

#include "bridge/channel.hpp"

namespace countersign::whatsapp {

// Decided by the error code alone: Meta's HTTP statuses do not tell throttling from refusal.
send_outcome outcome_of(const http::reply& answer);
send_outcome outcome_of_error(std::int64_t code);

}  // namespace countersign::whatsapp
