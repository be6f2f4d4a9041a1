#pragma once

#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/annotations.hpp"

namespace countersign {

result<note> write_note(txn& tx, const actor& by, row_id conversation_id, const std::string& text);
result<void> set_tags(txn& tx, row_id conversation_id, const std::vector<std::string>& tags);
result<proposal> propose_faq(txn& tx, const actor& by, proposal wanted);

}  // namespace countersign
