#pragma once

#include "core/conversation/records.hpp"

namespace countersign {

// `erased` lasts until the file is off the disk.
BOOST_DEFINE_ENUM_CLASS(media_state, pending, stored, failed, erased)

struct media_file {
    row_id id = 0;
    row_id conversation_id = 0;
    std::optional<row_id> message_id;  // unset for a file that staff attached
    std::string channel;
    std::string platform_id;
    std::string mime_type;
    std::string filename;
    bool is_voice = false;
    std::string digest;  // SHA-256 in hex: as promised while pending, then of the file
    std::int64_t size = 0;
    media_state state = media_state::pending;
    instant due_at;
    std::int64_t attempts = 0;
    std::string cause;
};

namespace store {

class connection;

row_id add_media(connection& db, const media_file& added);
// False if it has been erased meanwhile.
bool update_media(connection& db, const media_file& changed);
void drop_media(connection& db, row_id id);
std::optional<media_file> find_media(connection& db, row_id id);
std::optional<media_file> media_of_message(connection& db, row_id message_id);
// One conversation's, or all.
std::vector<row_id> stored_media(connection& db, std::optional<row_id> conversation_id);
std::vector<row_id> erased_media(connection& db);
// To download or to delete, soonest first.
std::vector<media_file> media_to_handle(connection& db, std::int64_t limit);

}  // namespace store
}  // namespace countersign
