#pragma once

#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/conversation/shop.hpp"
#include "core/store/templates.hpp"

// Drafts that are more than text: a filled template, or a file.
namespace countersign {

struct template_form {
    std::string text;                 // with its placeholders, or as filled
    std::vector<std::string> fields;  // such as "body.1", "header.name" or "button.0.1"
    json components;                  // the values, as the send call takes them
    std::string unsupported;          // why it cannot be used here, or empty
};

// `values` maps fields to text; those that it lacks keep their placeholders.
template_form fill_template(const message_template& chosen, const json& values);

result<draft> write_template_draft(txn& tx, const actor& by, row_id conversation_id, const std::string& name,
                                   const std::string& language, const json& values);
std::string why_template_is_unusable(txn& tx, const conversation& chat, const json& used);

result<draft> write_file_draft(txn& tx, const actor& by, row_id conversation_id, row_id media_id,
                               const std::string& caption);

bool is_picture(std::string_view mime_type);

}  // namespace countersign
