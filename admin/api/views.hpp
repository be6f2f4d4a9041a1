#pragma once

#include "core/base/json.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/annotations.hpp"
#include "core/store/media.hpp"

// How records look in the API.
namespace countersign::api {

std::string preview_of(const message& stored);

json view_of(txn& tx, const note& written);
json view_of(const user& person);
json view_of(const media_file& file);
json view_of(const outbox_entry& entry);
json view_of(txn& tx, const message& stored);
json view_of(txn& tx, const conversation& chat, const draft& proposed);
// With an outline of its pending draft and its escalation, but without messages.
json view_of(txn& tx, const conversation& chat);

// The same, with the whole draft, what is known so far, and the drafts that were blocked.
json full_view_of(txn& tx, const conversation& chat);

}  // namespace countersign::api
