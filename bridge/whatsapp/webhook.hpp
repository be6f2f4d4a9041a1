#pragma once

#include <map>

#include "core/conversation/inbound.hpp"

namespace countersign::whatsapp {

struct delivery {
    const std::string& channel;  // whose URL it came to
    const std::map<std::string, std::string>& channel_by_number;
    const std::multimap<std::string, std::string>& channels_by_account;
    instant received_at;
};

inbound_batch split_webhook(const std::string& body, const delivery& came);

}  // namespace countersign::whatsapp
