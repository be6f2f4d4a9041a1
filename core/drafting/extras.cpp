#include "core/drafting/extras.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "core/conversation/escalation.hpp"
#include "core/drafting/drafts.hpp"
#include "core/store/media.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

// Gives the filled text, and adds the part's parameters to the form in the order that the platform wants.
std::string fill_part(const std::string& text, const std::string& prefix, json component, const json& values,
                      template_form& form) {
    static const RE2 placeholder(R"((?s)(.*?)\{\{\s*(\w+)\s*\}\})");
    std::map<std::pair<std::int64_t, std::string>, json> parameters;
    std::string filled;
    re2::StringPiece rest(text);
    for (std::string before, name; RE2::Consume(&rest, placeholder, &before, &name);) {
        const auto field = fmt::format("{}.{}", prefix, name);
        filled.append(before).append(values.contains(field) ? text_member(values, field)
                                                            : fmt::format("{{{{{}}}}}", name));
        const auto position = parse_integer(name);
        json parameter{{"type", "text"}, {"text", text_member(values, field)}};
        if (!position) {
            parameter["parameter_name"] = name;
        }
        if (parameters.emplace(std::pair(position.value_or(0), name), std::move(parameter)).second) {
            form.fields.push_back(field);
        }
    }
    for (const auto& [order, parameter] : parameters) {
        component["parameters"].push_back(parameter);
    }
    if (!parameters.empty()) {
        form.components.push_back(std::move(component));
    }
    return filled.append(rest.data(), rest.size());
}

std::string fill_buttons(const json& component, const json& values, template_form& form) {
    std::string lines;
    int index = 0;
    for (const auto& button : elements(component, "buttons")) {
        const auto type = text_member(button, "type");
        if (type != "URL" && type != "QUICK_REPLY" && type != "PHONE_NUMBER") {
            form.unsupported = fmt::format("it has a {} button", type);
        }
        const auto target = fill_part(
            text_member(button, "url") + text_member(button, "phone_number"), fmt::format("button.{}", index),
            {{"type", "button"}, {"sub_type", "url"}, {"index", std::to_string(index)}}, values, form);
        lines += fmt::format("{}[{}]{}{}", index++ > 0 ? "\n" : "", text_member(button, "text"),
                             target.empty() ? "" : " ", target);
    }
    return lines;
}

}  // namespace

template_form fill_template(const message_template& chosen, const json& values) {
    template_form form{.components = json::array()};
    for (const auto& component : parse_json(chosen.components)) {
        const auto type = boost::to_lower_copy(text_member(component, "type"));
        if (type != "buttons" &&
            (!component.contains("text") || (type != "header" && type != "body" && type != "footer"))) {
            form.unsupported = fmt::format("its {} is more than text", type);
            continue;
        }
        form.text.append(form.text.empty() ? "" : "\n\n");
        form.text += type == "buttons"
                         ? fill_buttons(component, values, form)
                         : fill_part(text_member(component, "text"), type, {{"type", type}}, values, form);
    }
    return form;
}

result<draft> write_template_draft(txn& tx, const actor& by, row_id conversation_id, const std::string& name,
                                   const std::string& language, const json& values) {
    static const RE2 refused_in_values(R"([\n\r\t]| {5})");
    const auto chat = require_conversation(tx, conversation_id);
    const auto chosen = chat ? store::find_template(tx.db, chat->channel, name, language) : std::nullopt;
    if (!chosen || !chosen->approved()) {
        return chat ? problem{refusal::unacceptable,
                              "This channel has no approved template of that name and language."}
                    : chat.error();
    }
    const auto form = fill_template(*chosen, values);
    if (!form.unsupported.empty()) {
        return problem{
            refusal::unacceptable,
            fmt::format("Countersign cannot show all of this template for approval: {}.", form.unsupported)};
    }
    for (const auto& field : form.fields) {
        if (trim(text_member(values, field)).empty() ||
            RE2::PartialMatch(text_member(values, field), refused_in_values)) {
            return problem{
                refusal::unacceptable,
                fmt::format("`{}` needs a value, with no line break, tab or run of over four spaces.",
                            field)};
        }
    }
    const json used{{"name", name},
                    {"language", language},
                    {"components", form.components},
                    {"wording", to_hex(sha256({chosen->components}))}};
    return write_draft(tx, by, conversation_id, form.text, {{"template", used}});
}

std::string why_template_is_unusable(txn& tx, const conversation& chat, const json& used) {
    const auto current =
        store::find_template(tx.db, chat.channel, text_member(used, "name"), text_member(used, "language"));
    if (!current || !current->approved() ||
        member(used, "wording") != to_hex(sha256({current->components}))) {
        return "The template has changed, or is no longer approved. Pick it again.";
    }
    return current->category == "MARKETING" && chat.opted_out != opt_out::none
               ? "The customer has opted out of marketing messages."
               : "";
}

bool is_picture(std::string_view mime_type) { return mime_type == "image/jpeg" || mime_type == "image/png"; }

result<draft> write_file_draft(txn& tx, const actor& by, row_id conversation_id, row_id media_id,
                               const std::string& caption) {
    const auto file = store::find_media(tx.db, media_id);
    if (!file || file->conversation_id != conversation_id || file->state != media_state::stored) {
        return problem{refusal::unacceptable,
                       "`media_id` is not a file that was uploaded to this conversation."};
    }
    const auto* rules = tx.shop.rules_of(file->channel);
    if (!rules || (is_picture(file->mime_type) ? std::cmp_greater(file->size, rules->max_picture_bytes)
                                               : !rules->takes_documents)) {
        return problem{refusal::unacceptable,
                       fmt::format("This channel takes JPEG and PNG pictures of up to {} MB{}.",
                                   rules ? rules->max_picture_bytes >> 20U : 0,
                                   rules && rules->takes_documents ? "" : ", and no documents")};
    }
    if (count_characters(caption) > rules->max_caption_characters) {
        return problem{refusal::unacceptable,
                       fmt::format("On this channel a file's caption takes up to {} characters.",
                                   rules->max_caption_characters)};
    }
    return write_draft(tx, by, conversation_id, caption,
                       {{"file",
                         {{"id", file->id},
                          {"sha256", file->digest},
                          {"mime_type", file->mime_type},
                          {"filename", file->filename}}}});
}

}  // namespace countersign
