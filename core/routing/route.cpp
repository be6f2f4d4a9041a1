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

route route_message(intent found, bool faq_matches, const situation& current) {
    if (found == intent::none || (found >= intent::greeting && found <= intent::acknowledgement)) {
        return route_small_talk(found, current);
    }
    if (is_price(found)) {
        return to_team(team::sales, name_of(found));
    }
    const bool use_faq =
        faq_matches && current.replyable && (found == intent::other || found == intent::refund);
    if (use_faq && found == intent::other) {
        return {.open = true, .use_faq = true};
    }
    auto chosen = to_team(current.escalated_to.value_or(team::front_desk),
                          found == intent::other ? "unknown" : name_of(found));
    chosen.use_faq = use_faq;
    if (chosen.team == team::front_desk && current.replyable && found != intent::opt_out) {
        chosen.courtesy = draft_origin::holding;
    }
    return chosen;
}

}  // namespace countersign
