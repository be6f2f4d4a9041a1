#include "core/conversation/inbound.hpp"

namespace countersign {

inbound_message from_platform(const std::string& channel, message_kind kind, std::string summary,
                              std::string_view content, instant received_at) {
    return {.channel = channel,
            .scope = platform_scope,
            .unique_id = to_hex(sha256({content})),
            .kind = kind,
            .type = std::string(name_of(kind)),
            .text = std::move(summary),
            .detail = std::string(content),
            .sent_at = received_at};
}

}  // namespace countersign
