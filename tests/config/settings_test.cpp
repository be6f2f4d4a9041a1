#include <boost/test/unit_test.hpp>

#include "admin/server/instance.hpp"
#include "config/embedded.hpp"

BOOST_AUTO_TEST_SUITE(settings_table)
using namespace countersign;

BOOST_AUTO_TEST_CASE(the_sample_shows_every_setting_with_its_default) {
    const auto sample =
        std::find_if(shipped_config().begin(), shipped_config().end(), [](const embedded_file& file) {
            return file.path == "settings.sample.yaml";
        })->content;
    std::vector<setting> rows(general_settings().begin(), general_settings().end());
    for (const auto& type : setting_types()) {
        rows.insert(rows.end(), type.rows.begin(), type.rows.end());
    }
    for (const auto& row : rows) {
        const auto key = " " + std::string(row.key.substr(row.key.find('.') + 1)) + ": ";
        const std::string fallback(row.fallback);
        BOOST_TEST_CONTEXT(row.key) {
            BOOST_TEST((sample.find(key + fallback) != sample.npos ||
                        sample.find((key + '"').append(fallback)) != sample.npos));
            BOOST_TEST((fallback.empty() || row.form->accepts(fallback)));
        }
    }
}

BOOST_AUTO_TEST_CASE(plain_http_is_for_loopback_only) {
    for (const auto* url :
         {"https://example.com/v1", "http://127.0.0.1:1", "http://localhost", "http://[::1]:80/x"}) {
        BOOST_TEST(is_safe_url(url), url);
    }
    for (const auto* url : {"http://example.com", "http://127.0.0.1.example.com",
                            "http://127.0.0.1@example.com", "ftp://localhost", "https://", "x"}) {
        BOOST_TEST(!is_safe_url(url), url);
    }
}

BOOST_AUTO_TEST_CASE(opening_hours) {
    const auto periods =
        parse_opening_hours("Fri-Mon 9:30–13:00, 16:00-20:00; wednesday 10.00-12.00").value();
    BOOST_TEST_REQUIRE(periods.size() == 3U);
    BOOST_TEST(periods[0].days.to_string() == "1110001");
    BOOST_TEST(periods[0].opens.count() == 570);
    BOOST_TEST(periods[1].days == periods[0].days);
    BOOST_TEST(periods[2].days.to_string() == "0000100");
    const auto spoken = parse_opening_hours("Mon-Sat 10am-8:30 P.M., Sun 12pm to 12 AM").value();
    BOOST_TEST_REQUIRE(spoken.size() == 2U);
    BOOST_TEST((spoken[0].opens.count() == 600 && spoken[0].closes.count() == 1230));
    BOOST_TEST((spoken[1].opens.count() == 720 && spoken[1].closes.count() == 0));
    const auto listed = parse_opening_hours("Mon,Wed & Fri to Sun: 18:00-2:00, closed on Saturday").value();
    BOOST_TEST(listed.at(0).days.to_string() == "1010101");
    BOOST_TEST(parse_opening_hours("10:00-06:30, Sun closed").value().at(0).days.to_string() == "0111111");
    for (const auto* wrong : {"", "10:30-6:30", "Sun closed", "10:00-13:00, 4:00-8:00", "10-20", "10-8pm",
                              "13pm-2pm", "Mon 25:00-26:00", "Funday 10:00-11:00"}) {
        BOOST_TEST(!parse_opening_hours(wrong).has_value(), wrong);
    }
}

BOOST_AUTO_TEST_SUITE_END()
