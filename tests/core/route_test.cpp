#include "core/routing/route.hpp"

#include <boost/test/unit_test.hpp>

#include "core/sending/approved_message.hpp"

BOOST_AUTO_TEST_SUITE(routing)
using namespace countersign;

static_assert(!std::is_default_constructible_v<approved_message> &&
              !std::is_copy_constructible_v<approved_message> &&
              !std::is_constructible_v<approved_message, approval, draft, std::string>);

BOOST_AUTO_TEST_CASE(in_every_situation_price_goes_to_sales_and_nothing_lowers_it) {
    const std::vector<std::optional<team>> escalations{std::nullopt, team::front_desk, team::sales};
    for_each_name<intent>([&](intent found, std::string_view name) {
        for (const auto& escalated_to : escalations) {
            for (unsigned flags = 0; flags < 16; ++flags) {
                const situation current{(flags & 1U) != 0, escalated_to, (flags & 2U) != 0};
                const auto chosen = route_message(found, static_cast<prospect>(flags >> 2U), current);
                BOOST_TEST_CONTEXT(name << " with flags " << flags) {
                    BOOST_TEST((!is_price(found) ||
                                (chosen.team == team::sales && chosen.reason == name && !chosen.courtesy)));
                    BOOST_TEST((escalated_to != team::sales || chosen.team != team::front_desk));
                    const bool to_model = chosen.open && !chosen.team && !chosen.use_suggestion;
                    BOOST_TEST((!to_model || (found == intent::other && escalated_to != team::sales)));
                    BOOST_TEST((current.replyable || (!chosen.courtesy && !chosen.use_suggestion)));
                }
            }
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()
