#include "core/routing/route.hpp"

namespace countersign {
namespace {

route to_team(team owner, std::string_view reason) {
    return {.open = true, .team = owner, .reason = std::string(reason)};
}

route route_small_talk(intent found, const situation& current) {
    if (found == intent::acknowledgement && current.awaited) {
        auto back = to_team(current.awaited->team, current.awaited->team == team::sales ? "quote" : "reply");
        back.assignee_id = current.awaited->person_id;
        return back;
    }
    if (found == intent::greeting && current.replyable && !current.has_open_messages) {
        return {.courtesy = draft_origin::greeting};
    }
    return {};
}

}  // namespace

route route_message(intent found, prospect best, const situation& current) {
    if (found == intent::none || is_small_talk(found)) {
        return route_small_talk(found, current);
    }
    const bool with_sales = is_price(found) || current.escalated_to == team::sales;
    if (!current.replyable || (with_sales && best != prospect::approved)) {
        best = prospect::nothing;
    }
    if (found == intent::other && best != prospect::nothing) {
        return {.open = true, .use_suggestion = best != prospect::model};
    }
    auto chosen = to_team(with_sales ? team::sales : team::front_desk,
                          found == intent::other ? "unknown" : name_of(found));
    chosen.use_suggestion = best == prospect::approved;
    if (!with_sales && current.replyable && found != intent::opt_out && found != intent::unreadable) {
        chosen.courtesy = draft_origin::holding;
    }
    return chosen;
}

}  // namespace countersign
