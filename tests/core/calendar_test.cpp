#include <boost/test/unit_test.hpp>

#include "core/base/time.hpp"

BOOST_AUTO_TEST_SUITE(opening)
using namespace countersign;
using namespace std::chrono;

BOOST_AUTO_TEST_CASE(hours_follow_the_zone_across_a_clock_change_and_midnight) {
    const calendar shop("Europe/London", "Mon-Fri 09:00-17:00, Sat 22:00-02:00");
    const instant friday_evening = sys_days(2027y / March / 26) + 18h;
    BOOST_TEST(!shop.open_since(friday_evening).has_value());
    BOOST_TEST(to_iso(shop.next_open(friday_evening)) == "2027-03-27T22:00:00.000Z");
    BOOST_TEST(to_iso(shop.open_since(friday_evening + 30h + 30min).value()) == "2027-03-27T22:00:00.000Z");
    BOOST_TEST(to_iso(shop.next_open(friday_evening + 40h)) == "2027-03-29T08:00:00.000Z");
}

BOOST_AUTO_TEST_SUITE_END()
